//! Queue, and what all its commands share.

use std::rc::Rc;

use super::check::Options;
use super::errands::Wait;
use super::lua::{Index, Lua};
use super::{launch, native, rect, transfer};
use crate::driver::{Context, Device, Event, Order, Queue, Submitted, Way};
use crate::error::Result;
use crate::info;

pub const ORDER_KEYS: &[&str] = &["wait", "event"];

class!(Queue, "Queue", describe,
    identity: Some(Queue::raw),
    handle: Some(|queue| Ok(queue.share())),
    properties: &[
        fact!("context", |queue| push(queue.context.clone())),
        fact!("device", |queue| push(queue.device.clone())),
        fact!("profiling", |queue| push_bool(queue.profiling)),
        fact!("out_of_order", |queue| push_bool(!queue.in_order)),
    ],
    queries: &[(info::QUEUE, |queue, id| queue.query(id))],
    methods: &[
        ("run", launch::run),
        ("read", |lua| transfer::read_or_write(lua, Way::Read, Wait::Explicit)),
        ("write", |lua| transfer::read_or_write(lua, Way::Write, Wait::Explicit)),
        ("copy", transfer::copy),
        ("fill", transfer::fill),
        ("map", transfer::map),
        ("unmap", transfer::unmap),
        ("read_rect", |lua| rect::read_or_write(lua, Way::Read)),
        ("write_rect", |lua| rect::read_or_write(lua, Way::Write)),
        ("copy_rect", rect::copy),
        ("migrate", transfer::migrate),
        ("marker", marker),
        ("barrier", barrier),
        ("call", call),
        ("native", native::native),
        ("flush", flush),
        ("finish", finish),
    ],
);

fn describe(queue: &Rc<Queue>) -> String {
    let order = if queue.in_order { "in order" } else { "out of order" };
    format!("Queue on {} ({order}{})", queue.device.name, if queue.profiling { ", profiling" } else { "" })
}

impl Options {
    /// The options `wait` and `event`, the latter being `event` unless it is given.
    #[inline(always)]
    pub fn order(&self, context: &Context, event: bool) -> Result<Order> {
        Ok(Order {
            after: self.get("wait", |lua, at| lua.wait_list(at, context))?.unwrap_or_default(),
            event: self.get("event", Lua::flag)?.unwrap_or(event),
            durable: false,
        })
    }
}

impl Lua {
    /// An Event of `context`, or a list of them.
    pub fn wait_list(self, at: Index, context: &Context) -> Result<Vec<Rc<Event>>> {
        self.one_or_list(at, |lua, at| {
            let event = lua.get::<Event>(at)?;
            context.check_owns(&event.context, "the Event").map(|()| event)
        })
    }

    /// Runs `submit`, which gives `queue` a command, once the queue has room for it.
    #[inline(always)]
    pub fn enqueue<T>(self, queue: &Queue, submit: impl Fn() -> Result<T>) -> Result<T> {
        let session = &queue.context.session;
        if queue.is_crowded() {
            self.wait_quietly(session, |waiter| waiter.for_room(queue))?;
        }
        if session.tracer.is_on() {
            return self.submit_traced(session, &submit);
        }
        // NVIDIA allocates a buffer at its first use, so any command may run out of memory.
        self.retrying(session, submit)
    }

    /// Submits a command in the order that its `options` give, and returns its event.
    #[inline]
    pub fn command(
        self,
        queue: &Queue,
        options: &Options,
        submit: impl Fn(&Order) -> Submitted,
    ) -> Result<i32> {
        let order = options.order(&queue.context, true)?;
        self.push_event(self.enqueue(queue, || submit(&order))?)
    }

    /// Returns a command's event, if it made one.
    #[inline(always)]
    pub fn push_event(self, event: Option<Rc<Event>>) -> Result<i32> {
        let Some(event) = event else { return Ok(0) };
        self.collect_if_due(&event.context.session)?;
        self.push(event);
        Ok(1)
    }
}

pub fn new(lua: Lua) -> Result<i32> {
    let context = lua.this::<Context>()?;
    let options = lua.options(2, &["device", "profiling", "out_of_order"])?;
    let device = options.get("device", Lua::get::<Device>)?.unwrap_or_else(|| context.devices[0].clone());
    let profiling = options.get("profiling", Lua::flag)?.unwrap_or(false);
    let in_order = !options.get("out_of_order", Lua::flag)?.unwrap_or(false);
    lua.push(lua.allocating(&context.session, || Queue::new(&context, &device, profiling, in_order))?);
    Ok(1)
}

fn marker(lua: Lua) -> Result<i32> {
    let queue = lua.this::<Queue>()?;
    lua.command(&queue, &lua.options(2, ORDER_KEYS)?, |order| queue.marker(order))
}

fn barrier(lua: Lua) -> Result<i32> {
    let queue = lua.this::<Queue>()?;
    lua.command(&queue, &lua.options(2, ORDER_KEYS)?, |order| queue.barrier(order))
}

fn call(lua: Lua) -> Result<i32> {
    let (queue, function) = (lua.this::<Queue>()?, lua.function(2)?);
    let order = lua.options(3, ORDER_KEYS)?.order(&queue.context, true)?;
    let enqueue = || lua.enqueue(&queue, || queue.fence("call", &order));
    let fence = lua.state()?.agenda.add_call(lua, function, enqueue)?;
    lua.push_event(order.event.then_some(fence))
}

fn flush(lua: Lua) -> Result<i32> {
    lua.this::<Queue>()?.flush().map(|()| 0)
}

/// Waits for `queue`, for at most the seconds at `at`.
pub fn finish_within(lua: Lua, queue: &Queue, at: Index) -> Result<i32> {
    let timeout = lua.optional(at, "seconds", Lua::seconds)?;
    let ended =
        lua.wait(&queue.context.session, Wait::Explicit, timeout, |waiter| waiter.for_queue(queue))?;
    queue.take_failure().map_or_else(|| lua.push_waited(ended), Err)
}

fn finish(lua: Lua) -> Result<i32> {
    finish_within(lua, &*lua.this::<Queue>()?, 2)
}
