//! What drivers say through a context's error callback, kept until an error can carry it.
//!
//! The callback may come on any thread at any time, even after its context is released. So it is given a
//! number, not a pointer, and writes only to a bounded list that lives as long as the process.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ffi::{c_char, c_void};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{forked, lock};

/// How many notices are kept, and how many bytes of each.
const MAX_KEPT: usize = 32;
const MAX_LENGTH: usize = 1024;
/// How many notices one error carries.
const MAX_PER_ERROR: usize = 4;
/// luacl takes a failure of these as a command's, so what is said in them is left for its event.
const REPORTERS: [&str; 2] = ["clFlush", "clGetEventInfo"];

struct Notice {
    number: usize,
    context: usize,
    /// The thread that it came on, until an OpenCL call there returns.
    thread: Option<usize>,
    text: String,
}

static NOTICES: Mutex<VecDeque<Notice>> = Mutex::new(VecDeque::new());
static COUNT: AtomicUsize = AtomicUsize::new(0);
static CONTEXTS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// Whether a notice came on this thread during its current call. Its address names the thread.
    static FRESH: Cell<bool> = const { Cell::new(false) };
}

fn this_thread() -> Option<usize> {
    Some(FRESH.with(|fresh| std::ptr::from_ref(fresh).addr()))
}

/// A number for a new context, to be the user data of `on_error`.
pub fn new_context() -> usize {
    CONTEXTS.fetch_add(1, Ordering::Relaxed) + 1
}

/// How many notices there have been.
#[inline(always)]
pub fn count() -> usize {
    COUNT.load(Ordering::Relaxed)
}

/// The callback of every context.
///
/// # Safety
/// `text` must be null or end in a NUL.
pub unsafe extern "C" fn on_error(text: *const c_char, _: *const c_void, _: usize, context: *mut c_void) {
    if text.is_null() || forked() {
        return;
    }
    // SAFETY: no byte past the NUL is read.
    let bytes = unsafe { std::slice::from_raw_parts(text.cast(), libc::strnlen(text, MAX_LENGTH)) };
    // One line, since an error's status ends its first.
    let text = String::from_utf8_lossy(bytes).split_whitespace().collect::<Vec<_>>().join(" ");
    let mut notices = lock(&NOTICES);
    if notices.len() == MAX_KEPT {
        notices.pop_front();
    }
    let number = COUNT.fetch_add(1, Ordering::Relaxed);
    notices.push_back(Notice { number, context: context.addr(), thread: this_thread(), text });
    FRESH.set(true);
}

/// `message`, followed by the first few distinct texts.
fn with_notices(message: String, texts: Vec<String>) -> String {
    let mut distinct: Vec<String> = Vec::new();
    for text in texts {
        if distinct.len() < MAX_PER_ERROR && !text.is_empty() && !distinct.contains(&text) {
            distinct.push(text);
        }
    }
    if distinct.is_empty() { message } else { format!("{message}; the driver says: {}", distinct.join("; ")) }
}

/// Ends a call of `function`, and gives what the driver said during it.
#[cold]
pub fn end_call(function: &str) -> Vec<String> {
    let mut texts = Vec::new();
    if FRESH.replace(false) {
        let thread = this_thread();
        lock(&NOTICES).retain_mut(|notice| {
            let ours = notice.thread.take_if(|came_on| Some(*came_on) == thread).is_some();
            texts.extend(ours.then(|| notice.text.clone()));
            !ours || REPORTERS.contains(&function)
        });
    }
    texts
}

/// The message for a call of `function` that has just failed.
pub fn explain_call(function: &str) -> String {
    with_notices(format!("{function} failed"), end_call(function))
}

/// `message`, with what was said about `context` since `count` gave `since`. With `take`, no other error
/// gets that.
pub fn explain_fault(message: &str, context: usize, since: usize, take: bool) -> String {
    let mut texts = Vec::new();
    if count() > since && !forked() {
        lock(&NOTICES).retain(|notice| {
            let ours = notice.context == context && notice.number >= since;
            texts.extend(ours.then(|| notice.text.clone()));
            !(ours && take)
        });
    }
    with_notices(message.into(), texts)
}
