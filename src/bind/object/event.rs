//! Event, and the functions that wait for events.

use std::rc::Rc;

use crate::bind::lua::Lua;
use crate::bind::runtime::Wait;
use crate::driver::queue::{Event, Status};
use crate::error::Result;
use crate::info;

class!(Event, "Event", |event| format!("Event {} ({})", event.command, status_name(event)),
    handle: Some(Event::raw),
    properties: &[
        ("status", push_status),
        ("error", push_error),
        ("command", |lua, event| lua.push(event.command)),
        ("command_type", |lua, event| lua.push(event.command)),
        ("context", |lua, event| lua.push(event.context.clone())),
        ("queue", |lua, event| lua.push(event.queue.clone())),
        ("profile", push_profile),
        ("duration", |lua, event| lua.push(seconds(event.timestamp(cl::CL_PROFILING_COMMAND_START)?, end_time(event)?))),
    ],
    queries: &[(info::EVENT, Event::query)],
    methods: &[
        ("wait", |lua| wait_for(lua, &[lua.this()?])),
        ("on_complete", on_complete),
        ("complete", |lua| lua.this::<Event>()?.set_status(cl::CL_COMPLETE).map(|()| 0)),
        ("fail", fail),
    ],
    scripted: &["await"],
    on_release: Some(|event| event.abandon()),
);

fn status_name(event: &Event) -> &'static str {
    event.session.progress();
    match event.status() {
        Status::Queued => "queued",
        Status::Submitted => "submitted",
        Status::Running => "running",
        Status::Complete => "complete",
        Status::Failed => "failed",
    }
}

/// Reading a failed status counts as learning of the failure, so the queue will not raise it.
fn push_status(lua: Lua, event: &Rc<Event>) -> Result<()> {
    lua.push_text(status_name(event));
    event.report().or(Ok(()))
}

fn push_error(lua: Lua, event: &Rc<Event>) -> Result<()> {
    status_name(event);
    event.report().map_or_else(|error| lua.push_bytes(error.to_string().as_bytes()), |()| lua.push(()))
}

fn end_time(event: &Event) -> Result<u64> {
    event.timestamp(cl::CL_PROFILING_COMMAND_END)
}

fn seconds(from: u64, to: u64) -> f64 {
    (i128::from(to) - i128::from(from)) as f64 / 1e9
}

fn push_profile(lua: Lua, event: &Rc<Event>) -> Result<()> {
    end_time(event)?;
    let table = lua.push_table();
    for query in info::PROFILE {
        if let Ok(time) = event.timestamp(query.id) {
            lua.set(table, query.name, time);
        }
    }
    Ok(())
}

impl Lua {
    /// Returns what a wait does: true, or nil and "timeout".
    pub fn push_waited(self, ended: bool) -> Result<i32> {
        if ended {
            return self.returns(true);
        }
        self.push_nil();
        self.push_text("timeout");
        Ok(2)
    }
}

/// Waits for `events`, for at most the seconds in argument 2. Stops at the first that fails.
fn wait_for(lua: Lua, events: &[Rc<Event>]) -> Result<i32> {
    let timeout = lua.optional(2, "seconds", Lua::seconds)?;
    let state = lua.state()?;
    let is_open_warm_up = |event: &Rc<Event>| event.is_warm_up() && !event.has_ended();
    if timeout.is_none() && !state.can_advance_warm_ups() && events.iter().any(is_open_warm_up) {
        return fail!(
            cl::CL_INVALID_OPERATION,
            "this would wait for ever: warm-ups stand still while the function of one runs, or a function is traced"
        );
    }
    let ended =
        lua.wait(&state.session, Wait::Explicit, timeout, |waiter| waiter.for_events_and_checks(events))?;
    Event::report_wait(events)?;
    lua.push_waited(ended)
}

pub fn wait(lua: Lua) -> Result<i32> {
    wait_for(lua, &lua.one_or_list(1, Lua::get::<Event>)?)
}

pub fn warm_up(lua: Lua) -> Result<i32> {
    let (function, state) = (lua.function(1)?, lua.state()?);
    if state.session.warm_up().is_some() {
        return fail!(cl::CL_INVALID_OPERATION, "it cannot be called by the function of another warm-up");
    }
    let event = Event::warm_up(&state.session, &lua.default_queue()?.context);
    lua.push(event.clone())?;
    state.warm_ups.add(lua, function, event);
    Ok(1)
}

fn on_complete(lua: Lua) -> Result<i32> {
    let (event, function) = (lua.this::<Event>()?, lua.function(2)?);
    event.queue.as_ref().map_or(Ok(()), |queue| queue.flush())?;
    lua.identify(1, Rc::as_ptr(&event).cast_mut().cast());
    lua.state()?.callbacks.add_callback(lua, function, event);
    lua.return_self()
}

fn fail(lua: Lua) -> Result<i32> {
    let event = lua.this::<Event>()?;
    let code = lua
        .optional(2, "code", Lua::integer)?
        .unwrap_or(cl::CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST.into());
    match i32::try_from(code) {
        Ok(code @ ..0) => event.set_status(code).map(|()| 0),
        _ => Err(lua.mismatch(2, "a negative status code")),
    }
}

pub fn elapsed(lua: Lua) -> Result<i32> {
    let (first, last) = (lua.arg(1, "first", Lua::get::<Event>)?, lua.arg(2, "last", Lua::get::<Event>)?);
    let (from, to) = (end_time(&first)?, end_time(&last)?);
    let device = |event: &Event| event.queue.as_ref().map(|queue| queue.device.raw());
    if device(&first) != device(&last) {
        return fail!("the events are of different devices, whose clocks do not agree");
    }
    lua.returns(seconds(from, to))
}
