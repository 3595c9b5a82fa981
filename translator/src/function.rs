//! Translates one function: its variables and calls here, and its other instructions in the files beside this one.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use wasmparser::{FuncType, FunctionBody, Operator};

use crate::control::{Blocks, Kind, widths};
use crate::module::Module;
use crate::stack::Stack;
use crate::value::{Expression, Form, Value, variables};
use crate::{access, numeric};

/// Lua allows 200 locals. Beyond these, a function's variables lie in a table.
const MOST_VARIABLES: usize = 140;
const MOST_SLOTS: usize = 55;

pub struct Function<'a> {
    module: &'a Module<'a>,
    locals: Vec<Vec<String>>,
    stack: Stack,
    blocks: Blocks,
    copy_sizes: &'a mut BTreeSet<i32>,
}

fn zeros(count: usize) -> String {
    vec!["0"; count].join(",")
}

impl<'a> Function<'a> {
    pub fn translate(
        module: &'a Module,
        index: usize,
        body: &FunctionBody,
        copy_sizes: &'a mut BTreeSet<i32>,
    ) -> Result<String> {
        let signature = &module.types[module.signatures[index]];
        let mut types = signature.params().to_vec();
        for run in body.get_locals_reader()? {
            let (count, of) = run?;
            types.extend((0..count).map(|_| of));
        }
        let named =
            (types.iter().enumerate()).map(|(index, &of)| variables(&format!("v{index}"), of));
        let mut locals = named.collect::<Result<Vec<_>>>()?;
        let mut own = locals.concat();
        let parameters =
            Vec::from_iter(own.drain(..widths(signature.params())?.iter().sum::<usize>()));
        ensure!(
            parameters.len() <= MOST_VARIABLES,
            "so many parameters are not handled"
        );
        let mut in_table = 0;
        for name in locals.iter_mut().flatten().skip(MOST_VARIABLES) {
            in_table += 1;
            *name = format!("more[{in_table}]");
        }
        own.truncate(own.len() - in_table);

        let blocks = Blocks::of_function(widths(signature.results())?);
        let mut function = Self {
            module,
            locals,
            stack: Stack::default(),
            blocks,
            copy_sizes,
        };
        function.add_body(
            &body
                .get_operators_reader()?
                .into_iter()
                .collect::<Result<Vec<_>, _>>()?,
        )?;
        let Stack { slots, lua, .. } = function.stack;
        ensure!(slots.len() <= MOST_SLOTS, "so deep a stack is not handled");
        own.extend(slots);

        let mut head = format!(
            "\nfunction F.{}({})\n",
            module.names[index],
            parameters.join(",")
        );
        if !own.is_empty() {
            head += &format!("local {}={}\n", own.join(","), zeros(own.len()));
        }
        if in_table > 0 {
            head += &format!("local more={{{}}}\n", zeros(in_table));
        }
        Ok(head + &lua + "end\n")
    }

    fn add_body(&mut self, operators: &[Operator]) -> Result<()> {
        let mut dead_blocks = 0;
        for (index, operator) in operators.iter().enumerate() {
            match operator {
                _ if !self.blocks.is_dead => self.add(operator, operators.get(index + 1))?,
                Operator::Block { .. } | Operator::Loop { .. } | Operator::If { .. } => {
                    dead_blocks += 1
                }
                Operator::End if dead_blocks > 0 => dead_blocks -= 1,
                Operator::End | Operator::Else if dead_blocks == 0 => self.add(operator, None)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn add(&mut self, operator: &Operator, next: Option<&Operator>) -> Result<()> {
        let (module, stack, blocks) = (self.module, &mut self.stack, &mut self.blocks);
        match *operator {
            Operator::Nop => {}
            Operator::Unreachable => {
                stack.write("R.trap()");
                blocks.is_dead = true;
            }
            Operator::Block { blockty } => {
                blocks.begin(stack, Kind::Block, blockty, &module.types)?
            }
            Operator::Loop { blockty } => {
                blocks.begin(stack, Kind::Loop, blockty, &module.types)?
            }
            Operator::If { blockty } => blocks.begin(stack, Kind::If, blockty, &module.types)?,
            Operator::Else => blocks.otherwise(stack),
            Operator::End => blocks.end(stack),
            Operator::Br { relative_depth } => blocks.leave(stack, relative_depth),
            Operator::BrIf { relative_depth } => blocks.leave_if(stack, relative_depth),
            Operator::BrTable { ref targets } => blocks.leave_by_table(stack, targets)?,
            Operator::Return => blocks.leave_function(stack),
            Operator::Call { function_index } => {
                let index = function_index as usize;
                let callee = Expression::of(format!("F.{}", module.names[index]), Form::Exact, []);
                self.call(callee, &module.types[module.signatures[index]], next)?;
            }
            Operator::CallIndirect { type_index, .. } => {
                let (slot, signature) = (stack.pop(), module.first_like(type_index as usize));
                let callee =
                    Expression::of(format!("T[{signature}][{}]", slot.list()), Form::Exact, []);
                self.call(callee, &module.types[signature], next)?;
            }
            Operator::Drop => {
                stack.keep_order(0);
                stack.pop();
            }
            Operator::Select | Operator::TypedSelect { .. } => select(stack),
            Operator::LocalGet { local_index } => {
                stack.push(Value::held_in(&self.locals[local_index as usize]))
            }
            Operator::LocalSet { local_index } | Operator::LocalTee { local_index } => {
                let (names, value) = (&self.locals[local_index as usize], stack.pop());
                stack.assign(names, &value);
                if matches!(operator, Operator::LocalTee { .. }) {
                    stack.push(Value::held_in(names));
                }
            }
            Operator::GlobalGet { global_index } => {
                let mut value = Value::held_in(&module.globals[global_index as usize].names);
                value.parts[0].is_ordered = true;
                stack.push(value);
            }
            Operator::GlobalSet { global_index } => {
                stack.keep_order(1);
                let value = stack.pop();
                stack.assign(&module.globals[global_index as usize].names, &value);
            }
            _ => {
                if let Some(value) = Value::constant(operator) {
                    stack.push(value);
                } else if !(numeric::add(stack, operator)
                    || access::add(stack, operator, self.copy_sizes))
                {
                    bail!("the instruction {operator:?} is not handled");
                }
            }
        }
        Ok(())
    }

    fn call(
        &mut self,
        callee: Expression,
        signature: &FuncType,
        next: Option<&Operator>,
    ) -> Result<()> {
        let (stack, count) = (&mut self.stack, signature.params().len());
        stack.keep_order(count);
        let call = format!("{}({})", callee.text, stack.list(count));
        stack.truncate(stack.height() - count);
        let (results, height) = (widths(signature.results())?, stack.height());
        let value = Value::new(vec![Expression {
            text: call,
            ..callee
        }]);
        match (&results[..], next) {
            ([], _) => stack.write(&value.list()),
            // It goes straight into its variable.
            (&[width], Some(Operator::LocalSet { .. } | Operator::LocalTee { .. })) => {
                stack.push(Value { width, ..value })
            }
            _ => {
                let slots = stack.push_slots(&results);
                stack.truncate(height);
                stack.assign(&slots, &value);
                stack.push_slots(&results);
            }
        }
        Ok(())
    }
}

fn select(stack: &mut Stack) {
    let first = stack.height() - 3;
    stack.keep_order(1);
    (first..first + 2).for_each(|place| stack.split(place));
    if stack.top(2)[0].width > 1 {
        stack.simplify(first + 2);
    }
    let (condition, other, chosen) = (stack.pop().parts.remove(0), stack.pop(), stack.pop());
    let parts = chosen
        .parts
        .iter()
        .zip(&other.parts)
        .map(|(chosen, other)| {
            let text = format!(
                "({} and {} or {})",
                condition.truth(),
                chosen.exact(),
                other.exact()
            );
            Expression::of(text, Form::Exact, [&condition, chosen, other])
        });
    stack.push(Value::new(parts.collect()));
}
