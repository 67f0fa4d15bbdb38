//! A set of events, each with a value that is handed back once the event has ended.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use super::{Event, Session};

type Item<T> = (Rc<Event>, T);

/// The events of one in-order queue, oldest first, or all those that may end in any order.
struct Lane<T> {
    queue: Option<usize>,
    items: VecDeque<Item<T>>,
}

pub struct EventSet<T> {
    lanes: RefCell<Vec<Lane<T>>>,
    ended: RefCell<VecDeque<Item<T>>>,
    count: Cell<usize>,
    failures_seen: Cell<u64>,
}

impl<T> Default for EventSet<T> {
    fn default() -> Self {
        EventSet {
            lanes: RefCell::default(),
            ended: RefCell::default(),
            count: Cell::new(0),
            failures_seen: Cell::new(0),
        }
    }
}

impl<T> EventSet<T> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count.get() == 0
    }

    pub fn add(&self, event: Rc<Event>, value: T) {
        self.count.update(|count| count + 1);
        // A failed event may stand behind others that have not ended.
        if event.has_failed() {
            return self.ended.borrow_mut().push_back((event, value));
        }
        let queue = event.queue.as_ref().filter(|queue| queue.in_order).map(|queue| queue.raw().addr());
        let mut lanes = self.lanes.borrow_mut();
        let index = lanes.iter().position(|lane| lane.queue == queue).unwrap_or_else(|| {
            lanes.push(Lane { queue, items: VecDeque::new() });
            lanes.len() - 1
        });
        let items = &mut lanes[index].items;
        let position = queue
            .map_or(items.len(), |_| items.partition_point(|(other, _)| other.sequence <= event.sequence));
        items.insert(position, (event, value));
    }

    /// Asks the drivers which events have ended, and says how many now await `take`.
    pub fn poll(&self, session: &Session) -> usize {
        let disorder = self.failures_seen.replace(session.failures.get()) != session.failures.get();
        let mut ended = self.ended.borrow_mut();
        self.lanes.borrow_mut().retain_mut(|Lane { queue, items }| {
            if queue.is_some() && !disorder {
                while items.front().is_some_and(|(event, _)| event.has_ended()) {
                    ended.extend(items.pop_front());
                }
            } else {
                for _ in 0..items.len() {
                    let Some(item) = items.pop_front() else { break };
                    if item.0.has_ended() { ended.push_back(item) } else { items.push_back(item) }
                }
            }
            !items.is_empty()
        });
        ended.len()
    }

    /// The oldest of the events that `poll` found ended.
    pub fn take(&self) -> Option<Item<T>> {
        self.ended.borrow_mut().pop_front().inspect(|_| self.count.update(|count| count - 1))
    }

    pub(super) fn next_ended(&self, session: &Session) -> Option<Item<T>> {
        self.take().or_else(|| (self.poll(session) > 0).then(|| self.take()).flatten())
    }

    /// The watched events whose value is `wanted`.
    pub(in crate::driver) fn events(&self, wanted: impl Fn(&T) -> bool) -> Vec<Rc<Event>> {
        let lanes = self.lanes.borrow();
        lanes
            .iter()
            .flat_map(|lane| &lane.items)
            .filter(|item| wanted(&item.1))
            .map(|item| item.0.clone())
            .collect()
    }

    pub fn clear(&self) {
        self.count.set(0);
        drop((self.lanes.take(), self.ended.take()));
    }

    pub(super) fn leak(&self) {
        std::mem::forget(self.lanes.take());
    }
}
