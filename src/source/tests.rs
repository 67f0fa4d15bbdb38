//! `assemble` on real folders.

use std::fs;

use tempfile::TempDir;

use super::*;

struct Project(TempDir);

impl Project {
    fn new(files: &[(&str, &str)]) -> Project {
        let project = Project(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Assembles `main` as main.cl, and takes the project's folder out of the text.
    fn build(&self, main: &str, settings: &Settings) -> Result<Unit> {
        self.write("main.cl", main);
        let unit = assemble(&[Origin::File(self.0.path().join("main.cl"))], settings)?;
        Ok(Unit { text: unit.text.replace(&format!("{}/", self.0.path().display()), ""), ..unit })
    }

    fn text(&self, main: &str) -> String {
        self.build(main, &Settings::default()).unwrap().text
    }

    fn error(&self, main: &str) -> String {
        self.build(main, &Settings::default()).unwrap_err().to_string()
    }
}

fn defining(name: &str, value: &str) -> Settings {
    Settings { defines: vec![(name.into(), value.into())], ..Settings::default() }
}

#[test]
fn parts_start_at_line_one_after_the_defines() {
    let parts = [Origin::Text(b"a \\".into()), Origin::Text(b"b".into())];
    let unit = assemble(&parts, &defining("N", "3")).unwrap();
    let text = "#line 1 \"defines\"\n#define N 3\n#line 1 \"source 1\"\na \\\n\n#line 1 \"source 2\"\nb\n";
    assert_eq!((unit.text.as_str(), unit.cacheable), (text, true));
}

#[test]
fn line_numbers_survive_an_inactive_branch() {
    let text = Project::new(&[("h.h", "h")]).text("#if A\n#include \"h.h\"\n#else\nb\n#endif\nc");
    let lines = [
        "#line 1 \"main.cl\"\n#if A",
        "#line 1 \"h.h\"\nh",
        "#line 3 \"main.cl\"\n#else",
        "#line 4 \"main.cl\"\nb\n#endif",
        "#line 6 \"main.cl\"\nc\n",
    ];
    assert_eq!(text, lines.join("\n"));
}

#[test]
fn a_sources_own_line_directive_holds() {
    let text = Project::new(&[("h.h", "h")]).text("#line 40 \"sim.lua\"\n#include \"h.h\"\nc");
    assert!(text.ends_with("#line 41 \"sim.lua\"\nc\n"), "{text}");
}

#[test]
fn searches_beside_then_include_then_options() {
    let files = [("a.h", "A1"), ("i/a.h", "A2"), ("i/b.h", "B2"), ("é o/b.h", "B3"), ("é o/c.h", "C3")];
    let project = Project::new(&files);
    let options = format!("-w -I \"{}/é o\"", project.0.path().display());
    let settings = Settings { include: vec![project.0.path().join("i")], options, ..Settings::default() };
    let unit = project.build("#include <a.h>\n#include \"b.h\"\n#include \"c.h\"", &settings).unwrap();
    assert_eq!(unit.text.lines().filter(|line| !line.starts_with('#')).collect::<String>(), "A1B2C3");
    assert_eq!((unit.options.as_str(), unit.cacheable), ("-w", true));
}

#[test]
fn diamonds_grow_linearly() {
    for (head, tail) in [("#ifndef G_@\n#define G_@\n", "#endif"), ("#pragma once\n", "")] {
        let project = Project::new(&[("a30.h", "#pragma once\nbottom"), ("b30.h", "")]);
        for (level, side) in (0..30).flat_map(|level| [(level, 'a'), (level, 'b')]) {
            let (head, next) = (head.replace('@', &format!("{side}{level}")), level + 1);
            let text = format!("{head}#include \"a{next}.h\"\n#include \"b{next}.h\"\n{tail}");
            project.write(&format!("{side}{level}.h"), &text);
        }
        let text = project.text("#if A\n#include \"a0.h\"\n#endif\n#include \"a0.h\"\n#include \"b0.h\"");
        assert_eq!(text.matches("bottom").count(), 2);
    }
}

#[test]
fn a_header_is_repeated_unless_an_earlier_copy_is_certain() {
    let project = Project::new(&[
        ("g.h", "#ifndef G\n#define G\nguarded\n#endif"),
        ("outer.h", "#ifndef O\n#define O\n#include \"g.h\"\n#endif"),
    ]);
    for (before, copies) in [
        ("#include \"./g.h\"", 1),
        ("#include \"outer.h\"", 1),
        ("#if A\n#include \"g.h\"\n#endif", 2),
        ("#include \"g.h\"\n#undef G", 2),
        ("#define O\n#include \"outer.h\"", 2),
        ("/*\n#include \"g.h\"\n*/", 1),
    ] {
        let text = project.text(&format!("{before}\n#include \"g.h\""));
        assert_eq!(text.matches("guarded").count(), copies, "{before}");
    }
}

#[test]
fn cycles_end() {
    let project = Project::new(&[("a.h", "#pragma once\n#include \"b.h\"\nAA"), ("b.h", "#include \"a.h\"")]);
    assert_eq!(project.text("#include \"a.h\"").matches("AA").count(), 1);
    assert!(project.error("#include \"main.cl\"").contains("includes itself"));
    let template = "#ifndef T\n#define T int\n#include \"main.cl\"\n#else\nbody\n#endif";
    assert_eq!(project.text(template).matches("body").count(), 2);
}

#[test]
fn limits_are_named() {
    let project = Project::new(&[]);
    for level in 0..70 {
        project.write(&format!("{level}.h"), &format!("#include \"{}.h\"\n", level + 1).repeat(2));
    }
    assert!(project.error("#include \"0.h\"").contains("64 nested includes"));
    assert!(project.error("#include \"30.h\"").contains("20000 includes"));
}

#[test]
fn a_broken_header_cannot_spill() {
    for (header, cause) in [("\n#if A", "line 2 has no #endif"), ("/* a", "never closed"), ("\0", "NUL")] {
        let project = Project::new(&[("h.h", header)]);
        let error = project.error("\n#include \"h.h\"");
        assert!(error.contains("main.cl:2: ") && error.contains("h.h") && error.contains(cause), "{error}");
        assert!(project.text("#if A\n#include \"h.h\"\n#endif").contains("\n#error "));
    }
}

#[test]
fn only_self_contained_programs_are_cacheable() {
    let project = Project::new(&[("h.h", "header")]);
    for (main, cacheable) in [
        ("#include H", true),
        ("#ifndef __OPENCL_VERSION__\n#include <stdint.h>\n#endif", true),
        ("#if 1\n#else\n#include <stdint.h>\n#endif", true),
        ("#if A\n#include <stdint.h>\n#endif", false),
        ("#undef H\n#define H \"i.h\"\n#include H", false),
        ("#if __has_include(\"i.h\")\n#endif", false),
        ("constant char when[] = __TIME__;", false),
    ] {
        assert_eq!(project.build(main, &defining("H", "\"h.h\"")).unwrap().cacheable, cacheable, "{main}");
    }
    let unit =
        project.build("", &Settings { options: "-include h.h".into(), ..Settings::default() }).unwrap();
    assert!(!unit.cacheable && unit.options.starts_with("-include h.h -I "));
}

#[test]
fn pragma_once_is_left_to_a_compiler_that_includes_files_itself() {
    let text = Project::new(&[("h.h", "#pragma once\nheader")]).text("#include \"h.h\"\n#include OTHER");
    assert!(text.contains("#include \"h.h\"") && !text.contains("header"));
}

#[test]
fn file_names_are_escaped() {
    assert_eq!(expand::quote("a\"b\\c??/\né"), r#""a\"b\\c\?\?/ é""#);
}

#[cfg(unix)]
#[test]
fn a_folder_with_a_space_reaches_the_compiler_by_a_link() {
    let project = Project::new(&[("my kernels/h.h", "")]);
    let folder = project.0.path().join("my kernels");
    let settings = Settings { include: vec![folder.clone()], ..Settings::default() };
    let unit = assemble(&[Origin::Text(b"#include OTHER".into())], &settings).unwrap();
    let header = format!("{}/h.h", unit.options.split(' ').nth(1).unwrap());
    assert!(fs::exists(&header).unwrap());
    assert_eq!(unit.tidy_log(&header), folder.join("h.h").to_str().unwrap());
    drop(unit);
    assert!(!fs::exists(header).unwrap() && folder.join("h.h").exists());
}
