//! The hooks under `cl.profile`.

use std::rc::Rc;

use crate::bind::command::Kernel;
use crate::bind::lua::Lua;
use crate::bind::runtime::Wait;
use crate::driver::queue::{Log, Recording, Session};
use crate::error::Result;

/// Records until it is released or collected, so an abandoned coroutine leaves nothing switched on.
pub struct Profiler {
    session: Rc<Session>,
    recording: Rc<Recording>,
}

class!(Profiler, "Profiler", |_| "Profiler".into(),
    on_release: Some(|profiler| profiler.session.tracer.stop(&profiler.recording)),
);

impl Lua {
    /// Pushes a table of `texts` and `numbers`, without those that are `None`.
    fn push_record(self, texts: &[(&str, Option<&str>)], numbers: &[(&str, Option<f64>)]) -> Result<()> {
        let table = self.push_table();
        texts.iter().for_each(|(name, text)| self.set(table, name, *text));
        for (name, number) in numbers.iter().filter_map(|(name, number)| Some((name, (*number)?))) {
            if number < (1u64 << 53) as f64 {
                self.set(table, name, number as usize)
            } else {
                self.set(table, name, number)
            }
        }
        Ok(())
    }
}

/// `label(kernel, text)` marks a kernel as luacl's own, and gives it the name that profiles show.
pub fn label(lua: Lua) -> Result<i32> {
    let kernel = lua.get::<Kernel>(1)?;
    if lua.is_nil(2) {
        return lua.returns(kernel.inner.label.get().cloned());
    }
    let _ = kernel.inner.label.set(lua.string(2)?);
    kernel.inner.program.mark_generated();
    Ok(0)
}

/// Waits for the commands that drivers have, so that the profile's wall time has none of theirs.
pub fn start(lua: Lua) -> Result<i32> {
    let session = lua.state()?.session.clone();
    lua.wait_quietly(&session, |waiter| session.finish_sent(waiter))?;
    lua.push_new(Rc::new(Profiler { recording: session.tracer.start(), session }));
    Ok(1)
}

/// Waits for every command that can end without the script's help.
fn settle(lua: Lua, session: &Session) -> Result<()> {
    let deferred = session.deferred_now();
    loop {
        lua.wait(session, Wait::Hidden, None, |waiter| session.finish_sent(waiter))?;
        if !session.may_release(&deferred) {
            return lua.wait_quietly(session, |waiter| session.finish_sent(waiter));
        }
    }
}

/// `finish_profile(profiler)` waits, stops, and gives the seconds that it ran, then the lists of tracks,
/// totals, builds and spans. Times in these are nanoseconds, and places count from 1.
pub fn finish(lua: Lua) -> Result<i32> {
    let Profiler { session, recording } = &*lua.this::<Profiler>()?;
    let settled = settle(lua, session);
    lua.push_float(recording.seconds());
    session.tracer.stop(recording);
    let log = recording.take();
    settled?;
    lua.push_list(&log.tracks, |track| {
        let first = log.tracks.iter().position(|other| other.device.raw() == track.device.raw());
        lua.push_record(&[("device", Some(&track.device.name))], &[("first", first.map(position))])
    })?;
    push_totals(lua, &log)?;
    lua.push_list(&log.builds, |build| {
        lua.push_record(
            &[("name", Some(&build.kernels)), ("line", line(&build.site)), ("outcome", Some(build.outcome))],
            &[("start", Some(recording.start_of_build(build))), ("time", Some(build.nanoseconds as f64))],
        )
    })?;
    // Four numbers for each, since a table for each would take several times the memory.
    let numbers = log.spans.iter().flat_map(|span| {
        [span.total + 1, log.start_of(span) as usize, span.nanoseconds as usize, span.bytes]
    });
    lua.push_list(numbers, |number| lua.push(number))?;
    Ok(5)
}

fn position(index: usize) -> f64 {
    (index + 1) as f64
}

fn line(site: &str) -> Option<&str> {
    Some(site).filter(|site| !site.is_empty())
}

fn push_totals(lua: Lua, log: &Log) -> Result<()> {
    lua.push_list(&log.totals, |total| {
        let (note, count) = (&total.note, |count: u64| Some(count as f64));
        lua.push_record(
            &[
                ("name", Some(&note.name)),
                ("command", Some(note.command)),
                ("line", note.site.as_deref().and_then(line)),
                ("author", note.generated.then_some("luacl")),
            ],
            &[
                ("track", Some(position(total.track))),
                ("build", total.build.map(position)),
                ("timed", count(total.timed)),
                ("untimed", count(total.untimed)),
                ("failed", count(total.failed)),
                ("time", count(total.nanoseconds)),
                ("least", count(total.least)),
                ("most", count(total.most)),
                ("bytes", count(total.bytes)),
                ("timed_bytes", count(total.timed_bytes)),
            ],
        )
    })
}
