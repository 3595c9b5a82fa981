//! Makes ground from a few bytes, and hands it over.

use lootstone_native::*;

use super::input::{Ground, Place};

pub unsafe fn give(world: *const LootstoneWorld, ground: &Ground) -> i32 {
    match ground {
        Ground::Graph(nodes, links) => unsafe { give_graph(world, nodes, links) },
        Ground::Blocks(middle, cuts, changes) => unsafe {
            give_blocks(world, *middle, *cuts, changes)
        },
    }
}

unsafe fn give_graph(
    world: *const LootstoneWorld,
    nodes: &[(Place, u8)],
    links: &[[u8; 3]],
) -> i32 {
    let node = |&(place, bits): &(Place, u8)| LootstoneNode {
        pos: place.into(),
        forbidden_hulls: (bits >> 7).into(),
        gate: (bits % 3).into(),
    };
    let end = |byte: u8| match byte {
        u8::MAX => u32::MAX,
        _ => u32::from(byte) % nodes.len().max(1) as u32,
    };
    let link = |from: u8, to: u8, bits: u8| LootstoneLink {
        from: end(from),
        to: end(to),
        hull_mask: 1,
        jump_hull_mask: (bits >> 7).into(),
        min_jump_height: (bits % 8).into(),
        gate: (bits % 3).into(),
    };
    let both_ways = |&[from, to, bits]: &[u8; 3]| [link(from, to, bits), link(to, from, bits / 2)];
    let nodes: Vec<_> = nodes.iter().map(node).collect();
    let links: Vec<_> = links.iter().flat_map(both_ways).collect();
    let (node_count, link_count) = (nodes.len() as u32, links.len() as u32);
    let (nodes, links) = (nodes.as_ptr(), links.as_ptr());
    unsafe { lootstone_give_graph(world, nodes, node_count, links, link_count, &1, 1) }
}

unsafe fn give_blocks(
    world: *const LootstoneWorld,
    middle: Place,
    [x, y, z]: [u8; 3],
    changes: &[(u16, u8)],
) -> i32 {
    let [x, y, z] = [19 - x % 20, 5 - y % 6, 19 - z % 20].map(u32::from);
    let mut origin = LootstonePoint::from(middle);
    (origin.x, origin.y, origin.z) = (origin.x - 9.5, origin.y - 1.0, origin.z - 9.5);
    let block = |index: u32| match index / x % y {
        0 => LOOTSTONE_BLOCK_SOLID,
        _ => LOOTSTONE_BLOCK_AIR,
    };
    let mut blocks: Vec<u8> = (0..x * y * z).map(block).collect();
    for &(index, code) in changes {
        if let Some(block) = blocks.get_mut(usize::from(index)) {
            *block = code % (LOOTSTONE_BLOCK_SPILL + 2);
        }
    }
    unsafe { lootstone_give_blocks(world, &origin, x, y, z, blocks.as_ptr()) }
}
