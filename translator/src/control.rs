//! Blocks and jumps, as labels and `goto`.

use anyhow::{Result, ensure};
use wasmparser::{BlockType, BrTable, FuncType, ValType};

use crate::stack::Stack;
use crate::value::{Value, width};

/// Lua can jump only so far.
const MOST_BRANCHES: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Function,
    Block,
    Loop,
    /// One whose `else` has not come yet.
    If,
}

struct Block {
    kind: Kind,
    label: usize,
    /// The stack's height without its parameters.
    height: usize,
    parameters: Vec<usize>,
    results: Vec<usize>,
}

#[derive(Default)]
pub struct Blocks {
    open: Vec<Block>,
    labels: usize,
    /// Nothing can reach the instructions from here to the block's end.
    pub is_dead: bool,
}

pub fn widths(types: &[ValType]) -> Result<Vec<usize>> {
    types.iter().copied().map(width).collect()
}

fn settle_from(stack: &mut Stack, height: usize) {
    (height..stack.height()).for_each(|place| stack.settle(place));
}

impl Blocks {
    pub fn of_function(results: Vec<usize>) -> Self {
        let (kind, parameters) = (Kind::Function, Vec::new());
        Self {
            open: vec![Block {
                kind,
                label: 0,
                height: 0,
                parameters,
                results,
            }],
            ..Self::default()
        }
    }

    pub fn begin(
        &mut self,
        stack: &mut Stack,
        kind: Kind,
        shape: BlockType,
        types: &[FuncType],
    ) -> Result<()> {
        let (parameters, results) = match shape {
            BlockType::Empty => (Vec::new(), Vec::new()),
            BlockType::Type(result) => (Vec::new(), vec![width(result)?]),
            BlockType::FuncType(index) => {
                let signature = &types[index as usize];
                (widths(signature.params())?, widths(signature.results())?)
            }
        };
        let condition = (kind == Kind::If).then(|| stack.pop().parts[0].truth());
        let (height, label) = (stack.height() - parameters.len(), self.labels + 1);
        // What happens in the block may not happen, so nothing below it may be left to work out there.
        let may_change = |value: &Value| {
            value.is_ordered() || value.parts.iter().any(|part| !part.reads.is_empty())
        };
        stack.settle_below(height, may_change);
        settle_from(stack, height);
        if let Some(condition) = condition {
            stack.write(&format!("if not {condition} then goto else{label} end"));
        } else if kind == Kind::Loop {
            // LuaJIT compiles only what it knows to be a loop.
            stack.write(&format!("::b{label}:: repeat"));
        }
        self.labels = label;
        self.open.push(Block {
            kind,
            label,
            height,
            parameters,
            results,
        });
        Ok(())
    }

    pub fn otherwise(&mut self, stack: &mut Stack) {
        if !self.is_dead {
            self.leave(stack, 0);
        }
        let block = self.open.last_mut().expect("the module is valid");
        stack.write(&format!("::else{}::", block.label));
        stack.truncate(block.height);
        stack.push_slots(&block.parameters);
        (block.kind, self.is_dead) = (Kind::Block, false);
    }

    pub fn end(&mut self, stack: &mut Stack) {
        if self.open.len() == 1 && !self.is_dead {
            self.leave(stack, 0);
        }
        let Block {
            kind,
            label,
            height,
            results,
            ..
        } = self.open.pop().expect("the module is valid");
        if !self.is_dead {
            settle_from(stack, height);
        }
        stack.write(&match kind {
            Kind::Function => return,
            Kind::Block => format!("::b{label}::"),
            Kind::Loop => "until true".to_owned(),
            Kind::If => format!("::else{label}:: ::b{label}::"),
        });
        stack.truncate(height);
        stack.push_slots(&results);
        self.is_dead = false;
    }

    /// The statements that jump to the block at this depth. They change nothing for the code that follows.
    fn jump(&self, stack: &mut Stack, depth: u32) -> String {
        let block = &self.open[self.open.len() - 1 - depth as usize];
        let widths = if block.kind == Kind::Loop {
            &block.parameters
        } else {
            &block.results
        };
        let values = stack.list(widths.len());
        if block.kind == Kind::Function {
            // LuaJIT compiles a tail call badly.
            return match widths[..] {
                [1] => format!("do return ({values}) end"),
                _ => format!("do return {values} end"),
            };
        }
        let places = (block.height..).zip(widths);
        let slots = Vec::from_iter(places.flat_map(|(place, &width)| stack.slot(place, width)));
        match slots.join(",") {
            slots if slots == values => format!("goto b{}", block.label),
            slots => format!("{slots}={values} goto b{}", block.label),
        }
    }

    pub fn leave(&mut self, stack: &mut Stack, depth: u32) {
        stack.keep_order(0);
        let jump = self.jump(stack, depth);
        stack.write(&jump);
        self.is_dead = true;
    }

    pub fn leave_function(&mut self, stack: &mut Stack) {
        self.leave(stack, self.open.len() as u32 - 1);
    }

    pub fn leave_if(&mut self, stack: &mut Stack, depth: u32) {
        let condition = stack.pop().parts[0].truth();
        stack.keep_order(0);
        let jump = self.jump(stack, depth);
        stack.write(&format!("if {condition} then {jump} end"));
    }

    pub fn leave_by_table(&mut self, stack: &mut Stack, table: &BrTable) -> Result<()> {
        stack.simplify(stack.height() - 1);
        let index = stack.pop().list();
        stack.keep_order(0);
        let mut depths = vec![table.default()];
        depths.extend(table.targets().collect::<Result<Vec<_>, _>>()?);
        depths.push(table.default());
        let mut runs = Vec::from_iter((-1..).zip(depths));
        runs.dedup_by_key(|&mut (_, depth)| depth);
        ensure!(
            runs.len() <= MOST_BRANCHES,
            "so many branches are not handled"
        );
        let runs = Vec::from_iter(
            (runs.into_iter()).map(|(first, depth)| (first, self.jump(stack, depth))),
        );
        stack.write(&halving(&index, &runs));
        self.is_dead = true;
        Ok(())
    }
}

/// Chooses among jumps, each of which comes with the first index that it is for.
fn halving(index: &str, runs: &[(i32, String)]) -> String {
    let (low, high) = runs.split_at(runs.len() / 2);
    match low {
        [] => high[0].1.clone(),
        _ => format!(
            "if {index}<{} then {} end\n{}",
            high[0].0,
            halving(index, low),
            halving(index, high)
        ),
    }
}
