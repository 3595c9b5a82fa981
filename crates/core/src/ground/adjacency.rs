//! The ways from and to each node, as chains through one list. A game takes its graph in within a frame, and chains need
//! only one pass over it.

#[derive(Clone, Copy)]
pub enum Direction {
    There,
    Back,
}

/// Ends a chain. The limit on links keeps every index below it.
const END: u32 = u32::MAX;
/// Set on a way that takes a jump. The limit on nodes leaves this bit free.
const JUMP: u32 = 1 << 31;

/// Each pair is indexed by a [`Direction`].
pub struct Adjacency {
    /// The last way that was added from each node, and to it.
    latest: Vec<[u32; 2]>,
    ways: Vec<Way>,
}

struct Way {
    /// The exclusive or of its two nodes, from which either gives the other. Fresh memory is slow, so this is kept small.
    ends: u32,
    /// The way that was added before it from the same node, and to the same node.
    earlier: [u32; 2],
}

impl Adjacency {
    pub fn with_room_for(nodes: usize, ways: usize) -> Self {
        Self {
            latest: vec![[END; 2]; nodes],
            ways: Vec::with_capacity(ways),
        }
    }

    pub fn add(&mut self, from: u32, to: u32, is_jump: bool) {
        let (index, jump) = (self.ways.len() as u32, if is_jump { JUMP } else { 0 });
        let mut chain = |node: u32, direction: Direction| {
            std::mem::replace(&mut self.latest[node as usize][direction as usize], index)
        };
        let earlier = [chain(from, Direction::There), chain(to, Direction::Back)];
        let ends = (from ^ to) | jump;
        self.ways.push(Way { ends, earlier });
    }

    fn of(&self, node: u32, direction: Direction) -> impl Iterator<Item = u32> {
        let side = direction as usize;
        let way = |index: u32| self.ways.get(index as usize);
        let first = way(self.latest[node as usize][side]);
        std::iter::successors(first, move |last| way(last.earlier[side]))
            .map(move |way| way.ends ^ node)
    }

    pub fn all(&self, node: u32, direction: Direction) -> impl Iterator<Item = u32> {
        self.of(node, direction).map(|neighbour| neighbour & !JUMP)
    }

    pub fn walked(&self, node: u32, direction: Direction) -> impl Iterator<Item = u32> {
        self.of(node, direction)
            .filter(|neighbour| neighbour & JUMP == 0)
    }
}
