//! WebAssembly's stack, and the statements written so far. A value stays an expression until something would change it.

use std::collections::BTreeSet;

use crate::value::{Value, names};

/// Keeps a loose sum exact, and an expression within Lua's registers.
const DEEPEST: usize = 12;

#[derive(Default)]
pub struct Stack {
    values: Vec<Value>,
    /// The variables that have held a value of the stack.
    pub slots: BTreeSet<String>,
    pub lua: String,
}

impl Stack {
    pub fn height(&self) -> usize {
        self.values.len()
    }

    pub fn write(&mut self, statement: &str) {
        self.lua.extend([statement, "\n"]);
    }

    pub fn push(&mut self, value: Value) {
        let is_deep = value.parts.iter().any(|part| part.depth > DEEPEST);
        self.values.push(value);
        if is_deep {
            self.settle(self.height() - 1);
        }
    }

    pub fn pop(&mut self) -> Value {
        self.values.pop().expect("the module is valid")
    }

    pub fn top(&self, count: usize) -> &[Value] {
        &self.values[self.height() - count..]
    }

    /// The top values as a list of Lua's. They stay on the stack.
    pub fn list(&mut self, count: usize) -> String {
        (self.height() - count..self.height().saturating_sub(1))
            .for_each(|place| self.split(place));
        Vec::from_iter(self.top(count).iter().map(Value::list)).join(",")
    }

    pub fn truncate(&mut self, height: usize) {
        self.values.truncate(height);
    }

    /// The variables for a value at this place. Only expressions at this place or below it read them.
    pub fn slot(&mut self, place: usize, width: usize) -> Vec<String> {
        let names = names(&format!("s{place}"), width);
        self.slots.extend(names.clone());
        names
    }

    /// Works the value at this place out into its slot.
    pub fn settle(&mut self, place: usize) {
        let value = self.values[place].clone();
        let slot = self.slot(place, value.width);
        if value.list() != slot.join(",") {
            self.assign_below(place, &slot, &value);
            self.values[place] = Value::held_in(&slot);
        }
    }

    /// Lets each number of the value at this place be read alone.
    pub fn split(&mut self, place: usize) {
        if self.values[place].is_call() {
            self.settle(place);
        }
    }

    /// Lets the value at this place be read again and again.
    pub fn simplify(&mut self, place: usize) {
        if self.values[place].parts.iter().any(|part| part.depth > 0) {
            self.settle(place);
        }
    }

    pub fn settle_below(&mut self, height: usize, must: impl Fn(&Value) -> bool) {
        for place in 0..height {
            if must(&self.values[place]) {
                self.settle(place);
            }
        }
    }

    /// Call it before an effect or a jump, which takes this many values.
    pub fn keep_order(&mut self, operands: usize) {
        self.settle_below(self.height() - operands, Value::is_ordered);
    }

    pub fn assign(&mut self, names: &[String], value: &Value) {
        self.assign_below(self.height(), names, value);
    }

    fn assign_below(&mut self, height: usize, names: &[String], value: &Value) {
        let reads_them = |other: &Value| {
            (other.parts.iter()).any(|part| part.reads.iter().any(|read| names.contains(read)))
        };
        self.settle_below(height, reads_them);
        self.write(&format!("{}={}", names.join(","), value.list()));
    }

    /// Pushes values of these widths, which lie in their slots. Returns those.
    pub fn push_slots(&mut self, widths: &[usize]) -> Vec<String> {
        let mut all = Vec::new();
        for &width in widths {
            let slot = self.slot(self.height(), width);
            self.values.push(Value::held_in(&slot));
            all.extend(slot);
        }
        all
    }
}
