//! spec/frontend checks the trees against Lua itself. These tests are of the limits and the corners.

use super::*;
use crate::types::Number;

fn parse54(text: &str) -> Result<Chunk, Refusal> {
    parse(text.as_bytes(), LuaVersion::Lua54)
}

/// Runs `test` on as little stack as musl gives a thread.
fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(128 << 10).spawn(test).unwrap().join().unwrap();
}

#[test]
fn numerals_have_the_values_of_lua_5_4() {
    let cases = [
        ("0xff", Number::Int(255)),
        ("0x1ffffffffffffffff", Number::Int(-1)),
        ("9223372036854775807", Number::Int(i64::MAX)),
        ("9223372036854775808", Number::Float(2f64.powi(63))),
        ("18446744073709551615ULL", Number::Int(-1)),
        ("3.", Number::Float(3.0)),
        (".5E1", Number::Float(5.0)),
        ("0x.8", Number::Float(0.5)),
        ("0xAp-1", Number::Float(5.0)),
        ("0x1p-1074", Number::Float(f64::from_bits(1))),
        ("0x1.00000000000008000000000000000000000001", Number::Float(1.0 + f64::EPSILON)),
        ("0x1p99999", Number::Float(f64::INFINITY)),
    ];
    for (numeral, value) in cases {
        assert_eq!(literal::number(numeral.as_bytes()), Some(value), "{numeral}");
    }
    assert_eq!(literal::number(b"2i"), None);
}

#[test]
fn lines_break_where_lua_breaks_them() {
    let text = Text::new(b"a\r\nb\n\rc\r\rd\n");
    assert_eq!(text.lines().collect::<Vec<_>>(), [&b"a"[..], b"b", b"c", b"", b"d", b""]);
}

#[test]
fn a_function_stands_alone_on_its_own_lines() {
    let text =
        "local A <const> = 1\nlocal B <const> = A + 1\nlocal unused, t\nfunction t:f()\nreturn t, B, 2.0 end";
    let chunk = parse54(text).unwrap();
    let expected = "local _ENV local A <const> = 1; local B <const> = A + 1; local t; local __luacl = {} \n\n\n\
        function __luacl:f()\nreturn t, B, 2.0 end return __luacl.f";
    assert_eq!(String::from_utf8(chunk.standalone(&chunk.functions[0])).unwrap(), expected);
    assert_eq!(chunk.numerals(&chunk.functions[0]), "2.0");
}

#[test]
fn a_syntax_error_has_its_line() {
    assert!(matches!(parse54("x = 1\ny = = 2"), Err(Refusal::Invalid { line: 2, .. })));
}

#[test]
fn length_is_limited_but_is_no_depth() {
    assert_eq!(parse54(&" ".repeat(MAX_BYTES + 1)).err(), Some(Refusal::TooLong));
    for statement in
        ["x = a + b ", "f(x).y() ", "function f() end ", "if a then b() end ", "t = { -1, f'' } "]
    {
        assert!(parse54(&statement.repeat(2 * MAX_DEPTH)).is_ok(), "{statement}");
    }
    assert!(parse54(&format!("if a then {} end", "elseif a.b then ".repeat(2 * MAX_DEPTH))).is_ok());
}

#[test]
fn no_depth_overflows_the_stack() {
    let shapes = [
        ("x = ", "(", "1", ")"),
        ("x = ", "{", "1", "}"),
        ("x = ", "f(", "1", ")"),
        ("x = ", "a[", "1", "]"),
        ("x = ", "not ", "1", ""),
        ("x = ", "1 .. ", "1", ""),
        ("x = ", "function() return ", "1", " end"),
        ("local x <const> = ", "", "1", " + 1"),
        ("", "", "f", "()"),
        ("", "", "f", ":m''"),
        ("", "do ", "", " end"),
        ("", "if a then else ", "", " end"),
        ("", "for i = 1, 2 do ", "", " end"),
        ("", "function f() ", "", " end"),
        ("", "repeat ", "", " until a"),
    ];
    on_small_stack(move || {
        for (start, open, middle, close) in shapes {
            let nest = |depth| parse54(&[start, &open.repeat(depth), middle, &close.repeat(depth)].concat());
            assert_eq!(nest(90).err(), None, "{open}{close}");
            // The crate has a limit of its own on nesting, which is beyond Lua's.
            drop(nest(MAX_DEPTH - 3));
            assert_eq!(nest(100 * MAX_DEPTH).err(), Some(Refusal::TooDeep { line: 1 }), "{open}{close}");
        }
    });
}

#[test]
fn no_run_of_tokens_panics() {
    let tokens = "a 1 'b' ... ( ) { } [ ] . : :: , ; = - .. < function do if then else end for in while repeat \
        until local return goto global \\ \" [[ é";
    for first in tokens.split(' ') {
        for second in tokens.split(' ') {
            drop(parse(format!("{first} {second} ").repeat(100).as_bytes(), LuaVersion::Lua55));
        }
    }
}
