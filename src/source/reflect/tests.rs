//! What probes ask, and how answers are read.

use super::*;
use crate::types::{MAX_DEPTH, Shape};

fn plans_for(source: &str, names: &[&str]) -> Vec<Probe> {
    plans(source, &names.iter().map(|name| name.to_string()).collect::<Vec<_>>(), &[])
}

/// The paths whose offsets the best plan for `S` asks for.
fn paths(source: &str) -> String {
    let plans = plans_for(source, &["S"]);
    let asked =
        plans[0].text.lines().filter_map(|line| line.split_once("offsetof(S, ")?.1.strip_suffix(");"));
    asked.collect::<Vec<_>>().join(" ")
}

fn kind(name: &str) -> u64 {
    read::builtins().position(|ty| ty.name == name).unwrap() as u64 + 1
}

#[test]
fn finds_fields() {
    for (source, expected) in [
        ("typedef struct { float x, *p, m[N][2]; unsigned long int n; } S;", "x p m m[0] m[0][0] n"),
        ("typedef struct T A; struct T { int a; }; typedef const A S;", "a"),
        ("typedef int v[3]; typedef struct { struct I { v a; } i; struct { int b; }; } S;", "i i.a i.a[0] b"),
        ("#define AL(n) __attribute__((aligned(n)))\ntypedef struct AL(8) { int a AL(4); } AL(8) S;", "a"),
        ("void f() { typedef struct { int no; } S; } /* { */ typedef struct { int a; } S;", "a"),
        ("#if A\nvoid f() {\n#else\nvoid f(int x) {\n#endif\n}\ntypedef struct { int a; } S;", "a"),
        ("typedef struct { union { int a; float b; } u; enum { E } e; } S;", "u e"),
    ] {
        assert_eq!(paths(source), expected, "{source}");
    }
}

#[test]
fn a_struct_that_may_hide_a_field_has_none() {
    for body in ["MORE", "MORE;", "MORE int b;", "FIELD(b);", "int PAIR;", "TWO b;", "int b[];", "int b : 1;"]
    {
        let macros = "#define PAIR b, c\n#define TWO INNER\n#define INNER char c; int\n";
        assert_eq!(paths(&format!("{macros}typedef struct {{ int a; {body} }} S;")), "", "{body}");
    }
}

#[test]
fn reads_a_struct_with_an_inactive_field() {
    let source = "typedef struct { char a;\n#ifdef B\nint b;\n#endif\nfloat3 c; } S;";
    let probe = &plans_for(source, &["S"])[0];
    assert!(probe.text.contains("#ifdef luacl__branch_0\n"));
    let answer = |size, offset| {
        let words = [0, size, 16, 0, 0, 1, 1, 1, kind("char"), 0, 0, 0, 0, 0, 16, 16, kind("float3"), offset];
        assert_eq!(words.len(), probe.words);
        probe.read(&words).remove(0).unwrap()
    };
    let members =
        [("a", "char"), ("c", "float3")].map(|(name, ty)| (name.into(), Type::builtin(ty).unwrap().into()));
    assert_eq!(*answer(32, 16), Type::structure("S", members.into()).unwrap());
    for (size, offset) in [(48, 16), (48, 32), (16, 16), (32, u64::MAX)] {
        assert_eq!(answer(size, offset).shape, Shape::Opaque);
    }
    assert_eq!(probe.read(&[]), [None]);
}

/// How many probes run for `name` if no branch is active, and the text of the last.
fn probes_run(source: &str, name: &str) -> (usize, String) {
    let texts = std::cell::RefCell::new(Vec::new());
    let run = |probe: &Probe| {
        texts.borrow_mut().push(probe.text.clone());
        Ok(Some(vec![0; probe.words]))
    };
    resolve(source, &[name.into()], run).unwrap();
    let mut texts = texts.into_inner();
    (texts.len(), texts.pop().unwrap_or_default())
}

#[test]
fn asks_again_only_if_inactive_code_hid_something() {
    let linkage = "#if A\nextern \"C\" {\n#endif\n";
    for (source, name, count) in [
        (format!("{linkage}typedef struct {{ int a; }} S;"), "S", 2),
        (format!("{linkage}struct S {{ int a; }};"), "struct S", 2),
        ("typedef struct { int a;\n#if A\nint f() { return a; }\n#endif\n} S;".into(), "S", 2),
        ("#if A\n#define a b\n#endif\ntypedef struct { int a; } S;".into(), "S", 2),
        ("typedef struct { int a;\n#if A\nint b;\n#endif\n} S;".into(), "S", 1),
    ] {
        let (runs, last) = probes_run(&source, name);
        assert!(runs == count && last.contains(&format!("offsetof({name}, a)")), "{source}");
    }
    assert_eq!(probes_run("#if A\nint x;\n#endif\ntypedef union { int a; } S;", "S").0, 1);
    assert_eq!(probes_run("#if A\nint x;\n#endif\n", "void").0, 0);
}

#[test]
fn names_without_a_size_spoil_nothing() {
    let source = "typedef void V; typedef read_only image2d_t I; typedef struct N N; typedef float real;";
    let bad = ["V", "I", "N", "struct N", "sampler_t", "struct (unnamed at a.cl:1:1)", ""];
    assert!(plans_for(source, &bad).is_empty());
    let plans = plans_for(source, &["V", "real"]);
    assert_eq!(plans[0].read(&[4, 4, kind("float"), 0]), [None, Type::builtin("float").map(Rc::new)]);
    assert!(plans.len() == 2 && !plans[1].text.contains("__builtin"));
}

#[test]
fn huge_and_endless_types_are_bounded() {
    let doubling =
        (1..40).map(|n| format!("typedef struct {{ T{} a, b; }} T{n};", n - 1)).collect::<String>();
    assert_eq!(paths(&format!("{doubling} typedef T39 S;")), "");
    assert_eq!(paths("typedef struct S { struct S a; } S;").split(' ').count(), MAX_DEPTH);
    assert_eq!(paths("typedef struct { int a; } A; typedef A S; typedef S A;"), "");
    assert_eq!(paths("#define \nstruct"), "");
    assert_eq!(paths(&"struct {".repeat(100_000)), "");
}

#[test]
fn any_prefix_of_a_source_is_safe() {
    let source =
        "#if é\ntypedef struct __attribute__((x)) T { int a[2], *b; /* c */ struct { 'é' } d; } S;\n#else";
    for (end, _) in source.char_indices() {
        plans_for(&source[..end], &["S", "struct T"]);
    }
}
