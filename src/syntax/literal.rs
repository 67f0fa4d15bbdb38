//! The values of numerals and strings.

use std::borrow::Cow;

use luck_token::LuaVersion;
use luck_token::literal::decode_string_literal;

use crate::types::Number;

/// A numeral's value as Lua 5.4 reads it, with LuaJIT's further forms. An imaginary number has none.
pub fn number(numeral: &[u8]) -> Option<Number> {
    let lower = String::from_utf8_lossy(numeral).to_ascii_lowercase();
    let text = lower.trim_end_matches(['u', 'l']);
    let has_suffix = text.len() < lower.len();
    if text.ends_with('i') {
        None
    } else if let Some(digits) = text.strip_prefix("0x") {
        if digits.contains(['.', 'p']) { hex_float(digits).map(Number::Float) } else { wrapped(digits, 16) }
    } else if let Some(digits) = text.strip_prefix("0b") {
        wrapped(digits, 2)
    } else if has_suffix {
        wrapped(text, 10)
    } else {
        text.parse().map(Number::Int).or_else(|_| text.parse().map(Number::Float)).ok()
    }
}

fn wrapped(digits: &str, radix: u32) -> Option<Number> {
    let append = |value: i64, digit: char| {
        Some(value.wrapping_mul(radix.into()).wrapping_add(digit.to_digit(radix)?.into()))
    };
    digits.chars().try_fold(0, append).map(Number::Int)
}

fn hex_float(text: &str) -> Option<f64> {
    let (mantissa, exponent) = text.split_once('p').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut exponent = exponent.parse::<f64>().ok()? - 4.0 * fraction.len() as f64;
    let mut bits = 0u128;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u128::from(digit.to_digit(16)?);
        if bits >> 120 == 0 {
            bits = bits << 4 | digit;
        } else {
            // Digits beyond these only break a tie.
            bits |= u128::from(digit != 0);
            exponent += 4.0;
        }
    }
    // In two steps, since the power alone may be out of range where the product is not.
    let exponent = exponent.clamp(-2000.0, 2000.0) as i32;
    Some(bits as f64 * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2))
}

/// The bytes of a string literal, whose line breaks are all `\n`.
pub fn string(literal: &[u8], version: LuaVersion) -> Option<Cow<'_, [u8]>> {
    if literal[0] == b'[' {
        let bracket = 2 + literal[1..].iter().take_while(|byte| **byte == b'=').count();
        let content = &literal[bracket..literal.len() - bracket];
        Some(content.strip_prefix(b"\n").unwrap_or(content).into())
    } else if literal.contains(&b'\\') {
        decode_string_literal(&escape_high_bytes(literal), version).map(Cow::Owned)
    } else {
        Some(literal[1..literal.len() - 1].into())
    }
}

/// The same literal in ASCII, since the crate takes only UTF-8.
fn escape_high_bytes(literal: &[u8]) -> String {
    let mut escaped = String::new();
    let mut in_escape = false;
    for &byte in literal {
        match byte {
            0..128 => escaped.push(byte.into()),
            _ if in_escape => escaped += &byte.to_string(),
            _ => escaped += &format!("\\{byte}"),
        }
        in_escape = byte == b'\\' && !in_escape;
    }
    escaped
}
