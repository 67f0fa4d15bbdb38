//! Compiler logs, in the user's own file names and line numbers.

use std::collections::HashSet;

use super::directives::Outline;
use super::lex;

/// What NVIDIA's compiler and Oclgrind call the whole text. Their messages ignore `#line`.
pub const WHOLE_TEXT: [&str; 2] = ["<kernel>", "input.cl"];
/// How the optimiser's remarks start. PoCL runs them together on one line.
const NOWHERE: &str = "<unknown>:0:0: ";

/// Lines in which a driver only reports its progress.
const CHATTER: [&str; 8] = [
    "Compilation started",
    "Compilation done",
    "Compilation failed",
    "Linking started",
    "Linking done",
    "Device build started",
    "Device build done",
    "Done.",
];

/// Trims a log, and drops the driver's temporary files and progress reports from it.
pub fn tidy_log(log: &str) -> String {
    let log = log.replace('\0', "");
    let mut lines: Vec<_> = log.lines().map(str::trim_end).filter_map(tidy_line).collect();
    // PoCL gives the preprocessor's warnings twice.
    let mut warnings = HashSet::new();
    lines.retain(|line| !line.starts_with("warning: ") || warnings.insert(line.clone()));
    lines.join("\n").trim().into()
}

fn tidy_line(mut line: &str) -> Option<String> {
    if let Some(rest) =
        line.strip_prefix("Device ").and_then(|rest| rest.split_once(" failed to build the program"))
    {
        line = Some(rest.1.trim_start_matches(", log:").trim()).filter(|rest| !rest.is_empty())?;
    }
    if line.contains(NOWHERE) {
        let matters =
            |part: &&str| ["error", "warning", "unsupported"].iter().any(|word| part.contains(word));
        return Some(line.split(NOWHERE).filter(matters).collect::<String>()).filter(|kept| !kept.is_empty());
    }
    let about_kernel = (line.starts_with("Kernel ") && line.contains(" vectorized"))
        || line.contains("is a kernel, so overriding noinline attribute");
    if about_kernel || CHATTER.contains(&line) || line.starts_with("Options used by backend compiler:") {
        return None;
    }
    let mut tidy = String::new();
    while let Some((start, end)) = temporary_file(line) {
        tidy.extend([&line[..start], "source"]);
        line = &line[end..];
    }
    Some(tidy + line)
}

/// Where PoCL's copy of the text is named, as in `error: /cache/tempfile_x1Y2z3.cl:3:5: …`.
fn temporary_file(line: &str) -> Option<(usize, usize)> {
    let name = line.find("/tempfile")?;
    let end = name + line[name..].find(".cl:")? + ".cl".len();
    let start = [": ", "="].iter().filter_map(|mark| Some(line[..name].rfind(mark)? + mark.len())).max();
    Some((start.unwrap_or(0), end))
}

/// Applies the `#line` directives of `text` to the places in `log` that count its lines as they lie.
pub fn locate(log: &str, text: &str) -> String {
    if !WHOLE_TEXT.iter().any(|name| log.contains(name)) {
        return log.into();
    }
    let places = Places::new(text);
    let mend = |line: &str| {
        let place = line.trim_start_matches("In file included from ");
        let rest = WHOLE_TEXT.iter().find_map(|name| place.strip_prefix(name)?.strip_prefix(':'))?;
        let (number, tail) = lex::word(rest);
        let head = line.strip_suffix(place)?;
        Some(format!("{head}{}{tail}", places.of(number.parse().ok()?)?))
    };
    log.split_inclusive('\n').map(|line| mend(line).unwrap_or_else(|| line.into())).collect()
}

/// Where the lines of a joined text came from.
pub struct Places(Vec<Mark>);

impl Places {
    pub fn new(text: &str) -> Places {
        let mut name = String::new();
        let directives = Outline::new(text.into()).directives;
        let marks = directives.iter().filter(|directive| directive.name == "line").filter_map(|directive| {
            let (number, quoted) = lex::word(&directive.argument);
            if let Some(inner) = quoted.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
                name = inner.split("\\\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join("\\");
            }
            Some(Mark { from: directive.next_line, line: number.parse().ok()?, name: name.clone() })
        });
        Places(marks.collect())
    }

    /// The file and line, as `name:line`.
    pub fn of(&self, line: usize) -> Option<String> {
        let mark = self.0[..self.0.partition_point(|mark| mark.from <= line)].last()?;
        Some(format!("{}:{}", mark.name, mark.line.saturating_add(line - mark.from)))
    }
}

/// Line `from` of the whole text is line `line` of `name`.
struct Mark {
    from: usize,
    line: usize,
    name: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_noise_and_keeps_places() {
        for (log, tidy) in [
            (
                "error: a b.cl:3:5: no x\nDevice pthread-cpu failed to build the program\n\0",
                "error: a b.cl:3:5: no x",
            ),
            (
                "error: /my home/pocl/tempfile_Ab1.cl:3:5 <Spelling=/c/tempfile_Ab1.cl:1:2>: no x",
                "error: source:3:5 <Spelling=source:1:2>: no x",
            ),
            (
                "Compilation started\na.cl:1:1: error: x\n  x\n  ^\nCompilation failed\n",
                "a.cl:1:1: error: x\n  x\n  ^",
            ),
            ("warning: a\nwarning: a\nremark: <unknown>:0:0: 9 instructions in function", "warning: a"),
            ("Linking done\nKernel \"k\" was successfully vectorized (16)\nDone.", ""),
        ] {
            assert_eq!(tidy_log(log), tidy);
        }
    }

    #[test]
    fn applies_line_directives_for_a_compiler_that_does_not() {
        let text = "#line 1 \"a\\\\b\\?.cl\"\nx\n#line 1 \"h.h\"\ny\n#line 7\n\nz\n";
        let log = "<kernel>:2:1: x\ninput.cl:4:1: y\n<kernel>:7:3: z\n./input.cl:2:1";
        assert_eq!(locate(log, text), "a\\b?.cl:1:1: x\nh.h:1:1: y\nh.h:8:3: z\n./input.cl:2:1");
    }
}
