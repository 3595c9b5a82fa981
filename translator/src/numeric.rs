//! The instructions that make one number from others.

use wasmparser::Operator;

use crate::stack::Stack;
use crate::value::{Expression, Form, Value};

/// The Lua for a result. In it, `a` and `b` are the first numbers of the two operands, and `A` and `B` their second ones.
/// Each comes after a sign: `$` for its exact value, `@` where only its low 32 bits count, `#` to compare it without its
/// sign, and `?` for whether it is not 0.
enum Rule {
    Exact(&'static str),
    Loose(&'static str),
    Truth(&'static str),
    Float(&'static str),
    Two(&'static str, &'static str),
    /// A call that returns two numbers.
    Call(&'static str),
}

use Rule::*;

/// `last` is the last operand.
#[rustfmt::skip]
fn rule(operator: &Operator, last: &Value) -> Option<Rule> {
    use Operator::*;
    let (constant, is_truth) = (last.parts[0].constant, last.parts[0].form == Form::Truth);
    Some(match operator {
        I32Eqz if is_truth => Truth("(not ?a)"),
        I32Eqz => Truth("($a==0)"),
        I32Eq | F32Eq | F64Eq => Truth("($a==$b)"),
        I32Ne | F32Ne | F64Ne => Truth("($a~=$b)"),
        I32LtS | F32Lt | F64Lt => Truth("($a<$b)"),
        I32GtS | F32Gt | F64Gt => Truth("($a>$b)"),
        I32LeS | F32Le | F64Le => Truth("($a<=$b)"),
        I32GeS | F32Ge | F64Ge => Truth("($a>=$b)"),
        I32LtU => Truth("(#a<#b)"),
        I32GtU => Truth("(#a>#b)"),
        I32LeU => Truth("(#a<=#b)"),
        I32GeU => Truth("(#a>=#b)"),
        I32Add => Loose("(@a+@b)"),
        I32Sub => Loose("(@a-@b)"),
        I32Mul if constant.is_some_and(|factor| factor.unsigned_abs() < 256) => Loose("($a*$b)"),
        I32Mul => Exact("mul($a,$b)"),
        I32DivS => Exact("R.div_s($a,$b)"),
        I32DivU => Exact("R.div_u($a,$b)"),
        I32RemS => Exact("R.rem_s($a,$b)"),
        I32RemU => Exact("R.rem_u($a,$b)"),
        I32And => Exact("band(@a,@b)"),
        I32Or => Exact("bor(@a,@b)"),
        I32Xor => Exact("bxor(@a,@b)"),
        I32Shl => Exact("shl(@a,@b)"),
        I32ShrS => Exact("sar(@a,@b)"),
        I32ShrU => Exact("shr(@a,@b)"),
        I32Rotl => Exact("R.rotl(@a,@b)"),
        I32Rotr => Exact("R.rotl(@a,-@b)"),
        I32Clz => Exact("R.clz($a)"),
        I32Ctz => Exact("R.ctz($a)"),
        I32Popcnt => Exact("R.popcnt($a)"),
        I32Extend8S => Exact("sar(shl(@a,24),24)"),
        I32Extend16S => Exact("sar(shl(@a,16),16)"),
        I32WrapI64 => Exact("($a)"),

        I64Eqz => Truth("(bor(@a,@A)==0)"),
        I64Eq => Truth("($a==$b and $A==$B)"),
        I64Ne => Truth("($a~=$b or $A~=$B)"),
        I64LtS => Truth("below64(#a,$A,#b,$B)"),
        I64GtS => Truth("below64(#b,$B,#a,$A)"),
        I64LeS => Truth("(not below64(#b,$B,#a,$A))"),
        I64GeS => Truth("(not below64(#a,$A,#b,$B))"),
        I64LtU => Truth("below64(#a,#A,#b,#B)"),
        I64GtU => Truth("below64(#b,#B,#a,#A)"),
        I64LeU => Truth("(not below64(#b,#B,#a,#A))"),
        I64GeU => Truth("(not below64(#a,#A,#b,#B))"),
        I64Add => Call("add64($a,$A,$b,$B)"),
        I64Sub => Call("sub64($a,$A,$b,$B)"),
        I64Mul => Call("R.mul64($a,$A,$b,$B)"),
        I64DivS => Call("R.div_s64($a,$A,$b,$B)"),
        I64DivU => Call("R.div_u64($a,$A,$b,$B)"),
        I64RemS => Call("R.rem_s64($a,$A,$b,$B)"),
        I64RemU => Call("R.rem_u64($a,$A,$b,$B)"),
        I64And => Two("band(@a,@b)", "band(@A,@B)"),
        I64Or => Two("bor(@a,@b)", "bor(@A,@B)"),
        I64Xor => Two("bxor(@a,@b)", "bxor(@A,@B)"),
        I64Shl => Call("R.shl64($a,$A,@b)"),
        I64ShrS => Call("R.sar64($a,$A,@b)"),
        I64ShrU => Call("R.shr64($a,$A,@b)"),
        I64Rotl => Call("R.rotl64($a,$A,@b)"),
        I64Rotr => Call("R.rotl64($a,$A,-@b)"),
        I64Clz => Two("R.clz64($a,$A)", "0"),
        I64Ctz => Two("R.ctz64($a,$A)", "0"),
        I64Popcnt => Two("(R.popcnt($a)+R.popcnt($A))", "0"),
        I64Extend8S => Call("R.extend(sar(shl(@a,24),24))"),
        I64Extend16S => Call("R.extend(sar(shl(@a,16),16))"),
        I64Extend32S | I64ExtendI32S => Call("R.extend(($a))"),
        I64ExtendI32U => Two("$a", "0"),

        F64Add => Float("($a+$b)"),
        F64Sub => Float("($a-$b)"),
        F64Mul => Float("($a*$b)"),
        F64Div => Float("($a/$b)"),
        F64Sqrt => Float("R.sqrt($a)"),
        F32Add => Float("R.single($a+$b)"),
        F32Sub => Float("R.single($a-$b)"),
        F32Mul => Float("R.single($a*$b)"),
        F32Div => Float("R.single($a/$b)"),
        F32Sqrt => Float("R.single(R.sqrt($a))"),
        F32Abs | F64Abs => Two("abs($a)", "abs($A)"),
        F32Neg | F64Neg => Two("R.negative($a)", "(-$A)"),
        F32Copysign | F64Copysign => Call("R.copysign($a,$A,$b,$B)"),
        F32Min | F64Min => Float("R.min($a,$b)"),
        F32Max | F64Max => Float("R.max($a,$b)"),
        F32Ceil | F64Ceil => Float("R.ceil($a)"),
        F32Floor | F64Floor => Float("R.floor($a)"),
        F32Trunc | F64Trunc => Float("R.trunc($a)"),
        F32Nearest | F64Nearest => Float("R.nearest($a)"),

        I32TruncF32S | I32TruncF64S => Exact("tobit(R.whole($a,-2^31,2^31))"),
        I32TruncF32U | I32TruncF64U => Exact("tobit(R.whole($a,0,2^32))"),
        I64TruncF32S | I64TruncF64S => Call("R.halves(R.whole($a,-2^63,2^63))"),
        I64TruncF32U | I64TruncF64U => Call("R.halves(R.whole($a,0,2^64))"),
        I32TruncSatF32S | I32TruncSatF64S => Exact("R.saturate($a,-2^31,2^31-1)"),
        I32TruncSatF32U | I32TruncSatF64U => Exact("R.saturate($a,0,2^32-1)"),
        I64TruncSatF32S | I64TruncSatF64S => Call("R.saturate64($a,-2^63,2^63)"),
        I64TruncSatF32U | I64TruncSatF64U => Call("R.saturate64($a,0,2^64)"),
        F64ConvertI32S | F64PromoteF32 => Float("($a)"),
        F64ConvertI32U => Float("(#a+2^31)"),
        F64ConvertI64S => Float("(#a+2^31+$A*2^32)"),
        F64ConvertI64U => Float("(#a+2^31+(#A+2^31)*2^32)"),
        F32ConvertI32S | F32DemoteF64 => Float("R.single($a)"),
        F32ConvertI32U => Float("R.single(#a+2^31)"),
        F32ConvertI64S => Float("R.single64($a,$A)"),
        F32ConvertI64U => Float("R.single64($a,#A+2^31)"),
        I32ReinterpretF32 => Exact("R.f32_bits($a,$A)"),
        I64ReinterpretF64 => Call("R.f64_bits($a,$A)"),
        F32ReinterpretI32 => Call("R.bits_f32($a)"),
        F64ReinterpretI64 => Call("R.bits_f64($a,$A)"),
        _ => return None,
    })
}

const SIGNS: [char; 4] = ['$', '@', '#', '?'];
const MAY_TRAP: [&str; 3] = ["R.div_", "R.rem_", "R.whole"];

/// Returns whether this is such an instruction.
pub fn add(stack: &mut Stack, operator: &Operator) -> bool {
    let Some(rule) = (stack.height() > 0)
        .then(|| rule(operator, &stack.top(1)[0]))
        .flatten()
    else {
        return false;
    };
    let (templates, form, width) = match rule {
        Exact(lua) => (vec![lua], Form::Exact, 1),
        Loose(lua) => (vec![lua], Form::Loose, 1),
        Truth(lua) => (vec![lua], Form::Truth, 1),
        Float(lua) => (vec![lua, "1"], Form::Exact, 2),
        Two(first, second) => (vec![first, second], Form::Exact, 2),
        Call(lua) => (vec![lua], Form::Exact, 2),
    };
    let whole = templates.concat();
    let uses = |letter: char| {
        whole
            .split(SIGNS)
            .skip(1)
            .any(|rest| rest.starts_with(letter))
    };
    let first = stack.height() - 1 - usize::from(uses('b'));
    for (place, second) in (first..stack.height()).zip(['A', 'B']) {
        if uses(second) {
            stack.split(place);
        }
    }
    let operands = stack.top(stack.height() - first).to_vec();
    stack.truncate(first);
    let parts = templates
        .iter()
        .map(|lua| fill(lua, form, &operands))
        .collect();
    stack.push(Value { parts, width });
    true
}

fn fill(template: &str, form: Form, operands: &[Value]) -> Expression {
    if let Ok(number) = template.parse() {
        return Expression::integer(number);
    }
    let (mut text, mut used, mut letters) = (String::new(), Vec::new(), template.chars());
    while let Some(sign) = letters.next() {
        let Some(letter) = SIGNS.contains(&sign).then(|| letters.next()).flatten() else {
            text.push(sign);
            continue;
        };
        let operand = &operands[usize::from(letter.eq_ignore_ascii_case(&'b'))];
        let part = &operand.parts[usize::from(letter.is_uppercase())];
        text += &match sign {
            '$' => part.exact(),
            '@' => part.loose(),
            '#' => part.unsigned(),
            _ => part.truth(),
        };
        used.push(part);
    }
    let mut made = Expression::of(text, form, used);
    made.is_ordered |= MAY_TRAP.iter().any(|helper| template.contains(helper));
    made
}
