//! The instructions that read and write memory. `M` holds its 32-bit words, and copes with an index that is not whole.

use std::collections::BTreeSet;

use wasmparser::{MemArg, Operator};

use crate::stack::Stack;
use crate::value::{Expression, Form, Value};

/// A copy of a known size up to this is written out, since LuaJIT compiles a short loop badly.
const LONGEST_UNROLLED: i32 = 160;

struct Address {
    base: Expression,
    at: MemArg,
}

impl Address {
    fn byte(&self, more: u64) -> String {
        match self.at.offset + more {
            0 => self.base.loose(),
            offset => format!("{}+{offset}", self.base.loose()),
        }
    }

    /// The word's place in `M`, if the module expects it to be aligned.
    fn word(&self, more: u64) -> Option<String> {
        let (base, words) = (self.base.loose(), (self.at.offset + more) as f64 / 4.0);
        (self.at.align >= 2).then(|| match words {
            0.0 => format!("M[{base}*.25]"),
            _ => format!("M[{base}*.25+{words}]"),
        })
    }

    fn load32(&self, more: u64) -> String {
        self.word(more)
            .unwrap_or_else(|| format!("load32({})", self.byte(more)))
    }
}

/// Returns whether this is such an instruction.
pub fn add(stack: &mut Stack, operator: &Operator, copy_sizes: &mut BTreeSet<i32>) -> bool {
    use Operator::*;
    match *operator {
        I32Load { memarg } => load(stack, memarg, 1, &["WORD"]),
        I32Load8U { memarg } => load(stack, memarg, 1, &["load8(BYTE)"]),
        I32Load8S { memarg } => load(stack, memarg, 1, &["sar(shl(load8(BYTE),24),24)"]),
        I32Load16U { memarg } => load(stack, memarg, 1, &["load16(BYTE)"]),
        I32Load16S { memarg } => load(stack, memarg, 1, &["sar(shl(load16(BYTE),16),16)"]),
        I64Load { memarg } => {
            stack.simplify(stack.height() - 1);
            load(stack, memarg, 2, &["WORD", "NEXT"]);
        }
        I64Load8U { memarg } => load(stack, memarg, 2, &["load8(BYTE)", "0"]),
        I64Load8S { memarg } => load(stack, memarg, 2, &["R.extend(sar(shl(load8(BYTE),24),24))"]),
        I64Load16U { memarg } => load(stack, memarg, 2, &["load16(BYTE)", "0"]),
        I64Load16S { memarg } => load(
            stack,
            memarg,
            2,
            &["R.extend(sar(shl(load16(BYTE),16),16))"],
        ),
        I64Load32U { memarg } => load(stack, memarg, 2, &["WORD", "0"]),
        I64Load32S { memarg } => load(stack, memarg, 2, &["R.extend(WORD)"]),
        F32Load { memarg } => load(stack, memarg, 2, &["R.bits_f32(WORD)"]),
        F64Load { memarg } => load(stack, memarg, 2, &["load_f64(BYTE)"]),
        I32Store8 { memarg } | I64Store8 { memarg } => store(stack, memarg, |to, value| {
            format!("store8({},{})", to.byte(0), value.parts[0].loose())
        }),
        I32Store16 { memarg } | I64Store16 { memarg } => store(stack, memarg, |to, value| {
            format!("store16({},{})", to.byte(0), value.parts[0].loose())
        }),
        I32Store { memarg } | I64Store32 { memarg } => store(stack, memarg, |to, value| {
            let value = value.parts[0].exact();
            (to.word(0)).map_or(format!("store32({},{value})", to.byte(0)), |word| {
                format!("{word}={value}")
            })
        }),
        I64Store { memarg } => {
            stack.simplify(stack.height() - 2);
            store(stack, memarg, |to, value| match (to.word(0), to.word(4)) {
                (Some(low), Some(high)) => format!("{low},{high}={}", value.list()),
                _ => format!("R.store64({},{})", to.byte(0), value.list()),
            });
        }
        F32Store { memarg } => store(stack, memarg, |to, value| {
            format!("store32({},R.f32_bits({}))", to.byte(0), value.list())
        }),
        F64Store { memarg } => store(stack, memarg, |to, value| {
            format!("store_f64({},{})", to.byte(0), value.list())
        }),
        MemorySize { .. } => stack.push(Value::new(vec![ordered("R.pages".to_owned(), [])])),
        MemoryGrow { .. } => {
            stack.keep_order(1);
            let pages = stack.pop();
            stack.push(Value::new(vec![ordered(
                format!("R.grow({})", pages.list()),
                [],
            )]));
            stack.keep_order(0);
        }
        MemoryFill { .. } => effect(stack, "R.fill", 3),
        MemoryCopy { .. } => match stack.top(1)[0].parts[0].constant {
            Some(size @ 4..=LONGEST_UNROLLED) if size % 4 == 0 => {
                copy_sizes.insert(size);
                stack.pop();
                effect(stack, &format!("F.copy{size}"), 2);
            }
            _ => effect(stack, "R.copy", 3),
        },
        _ => return false,
    }
    true
}

fn ordered<'a>(text: String, operands: impl IntoIterator<Item = &'a Expression>) -> Expression {
    Expression {
        is_ordered: true,
        ..Expression::of(text, Form::Exact, operands)
    }
}

/// In a template, `BYTE` is the address, `WORD` the word there, and `NEXT` the word after that.
fn load(stack: &mut Stack, at: MemArg, width: usize, templates: &[&str]) {
    let from = Address {
        base: stack.pop().parts.remove(0),
        at,
    };
    let fill = |template: &&str| {
        let text = (template.replace("BYTE", &from.byte(0)))
            .replace("WORD", &from.load32(0))
            .replace("NEXT", &from.load32(4));
        ordered(text, [&from.base])
    };
    stack.push(Value {
        parts: templates.iter().map(fill).collect(),
        width,
    });
}

fn store(stack: &mut Stack, at: MemArg, statement: impl Fn(&Address, &Value) -> String) {
    stack.keep_order(2);
    let (value, base) = (stack.pop(), stack.pop().parts.remove(0));
    stack.write(&statement(&Address { base, at }, &value));
}

fn effect(stack: &mut Stack, function: &str, operands: usize) {
    stack.keep_order(operands);
    let call = format!("{function}({})", stack.list(operands));
    stack.truncate(stack.height() - operands);
    stack.write(&call);
}

/// The function that copies this many bytes. It reads them all before it writes one.
pub fn copier(size: i32) -> String {
    let words = |start: &str| {
        Vec::from_iter((0..size / 4).map(|word| format!("M[{start}+{word}]"))).join(",")
    };
    format!(
        "\nfunction F.copy{size}(to,from)
if band(bor(to,from),3)~=0 then R.copy(to,from,{size}) return end
to,from=shr(to,2),shr(from,2)
{}={}
end
",
        words("to"),
        words("from")
    )
}
