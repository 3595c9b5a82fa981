//! WebAssembly's values as Lua expressions.
//!
//! An `i32` is one signed number, as `bit` gives them. An `i64` is two: its low half and its high half. A float is two as
//! well: the number, and the sign and payload that it has if it is a NaN, where 1 is the usual NaN. Lua can't hold a
//! payload, yet a compiler may carry any bytes of an enum in a float.

use anyhow::{Result, bail};
use wasmparser::{Operator, ValType};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Form {
    #[default]
    Exact,
    /// A whole number that has yet to be wrapped to 32 bits.
    Loose,
    /// A Lua boolean that stands for 1 or 0.
    Truth,
}

/// Its text can stand in any other expression as it is.
#[derive(Clone, Default)]
pub struct Expression {
    pub text: String,
    pub form: Form,
    pub constant: Option<i32>,
    /// The variables that it reads.
    pub reads: Vec<String>,
    /// It reads memory or may trap, so it must be worked out before the next effect.
    pub is_ordered: bool,
    /// How many operations lie within each other.
    pub depth: usize,
}

#[derive(Clone)]
pub struct Value {
    /// One for each of its numbers, or else a single call that returns both.
    pub parts: Vec<Expression>,
    pub width: usize,
}

pub fn width(of: ValType) -> Result<usize> {
    match of {
        ValType::I32 => Ok(1),
        ValType::I64 | ValType::F32 | ValType::F64 => Ok(2),
        _ => bail!("the type {of} is not handled"),
    }
}

pub fn names(name: &str, width: usize) -> Vec<String> {
    [name.to_owned(), format!("{name}h")][..width].to_vec()
}

/// The Lua variables that hold one of WebAssembly's.
pub fn variables(name: &str, of: ValType) -> Result<Vec<String>> {
    Ok(names(name, width(of)?))
}

fn literal(text: String) -> Expression {
    let text = if text.starts_with('-') {
        format!("({text})")
    } else {
        text
    };
    Expression {
        text,
        ..Expression::default()
    }
}

fn float(number: f64, is_negative: bool, payload: f64) -> Vec<Expression> {
    let sign = if is_negative { "-" } else { "" };
    let text = match number {
        _ if number.is_nan() => "R.NAN".to_owned(),
        _ if number.is_infinite() => format!("{sign}1e999"),
        0.0 if is_negative => "R.NEGATIVE_ZERO".to_owned(),
        _ => format!("{number:?}"),
    };
    let payload = if number.is_nan() {
        format!("{sign}{payload:?}")
    } else {
        "1".to_owned()
    };
    vec![literal(text), literal(payload)]
}

impl Expression {
    pub fn integer(number: i32) -> Self {
        Self {
            constant: Some(number),
            ..literal(number.to_string())
        }
    }

    /// `text` is made of `operands`.
    pub fn of<'a>(text: String, form: Form, operands: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut made = Self {
            text,
            form,
            depth: 1,
            ..Self::default()
        };
        for operand in operands {
            made.reads.extend_from_slice(&operand.reads);
            made.is_ordered |= operand.is_ordered;
            made.depth = made.depth.max(operand.depth + 1);
        }
        made
    }

    pub fn exact(&self) -> String {
        match self.form {
            Form::Loose => format!("tobit{}", self.text),
            _ => self.loose(),
        }
    }

    /// For where only the low 32 bits count.
    pub fn loose(&self) -> String {
        match self.form {
            Form::Truth => format!("({} and 1 or 0)", self.text),
            _ => self.text.clone(),
        }
    }

    pub fn truth(&self) -> String {
        match self.form {
            Form::Truth => self.text.clone(),
            _ => format!("({}~=0)", self.exact()),
        }
    }

    /// A number that compares as this one does without its sign.
    pub fn unsigned(&self) -> String {
        match self.constant {
            Some(number) => Self::integer(number ^ i32::MIN).text,
            None => format!("bxor({},2^31)", self.loose()),
        }
    }
}

impl Value {
    pub fn new(parts: Vec<Expression>) -> Self {
        Self {
            width: parts.len(),
            parts,
        }
    }

    pub fn constant(operator: &Operator) -> Option<Self> {
        Some(Self::new(match *operator {
            Operator::I32Const { value } => vec![Expression::integer(value)],
            Operator::I64Const { value } => [value, value >> 32]
                .map(|half| Expression::integer(half as i32))
                .into(),
            Operator::F32Const { value } => {
                let (number, fraction) = (f32::from(value), value.bits() % (1 << 23));
                float(
                    number.into(),
                    number.is_sign_negative(),
                    f64::from(fraction) / 2f64.powi(22),
                )
            }
            Operator::F64Const { value } => {
                let (number, fraction) = (f64::from(value), value.bits() % (1 << 52));
                float(
                    number,
                    number.is_sign_negative(),
                    fraction as f64 / 2f64.powi(51),
                )
            }
            _ => return None,
        }))
    }

    pub fn held_in(names: &[String]) -> Self {
        let read = |name: &String| Expression {
            reads: vec![name.clone()],
            ..literal(name.clone())
        };
        Self::new(names.iter().map(read).collect())
    }

    pub fn is_call(&self) -> bool {
        self.parts.len() < self.width
    }

    pub fn is_ordered(&self) -> bool {
        self.parts.iter().any(|part| part.is_ordered)
    }

    /// Its numbers with commas between them. A call's must end a list.
    pub fn list(&self) -> String {
        Vec::from_iter(self.parts.iter().map(Expression::exact)).join(",")
    }
}
