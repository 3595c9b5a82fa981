//! The stage file: a navigation graph or a box of blocks, as JSON, plain or gzipped.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use lootstone_core::limits::{self, Limit};
use lootstone_core::{Block, Error, Ground, Link, Node, Point};
use serde::{Deserialize, Serialize};

use crate::files::disk::{self, FileError};

const FORMAT_VERSION: u32 = 1;
const STAGE_BYTES: Limit = Limit::new(128 << 20, "bytes of stage, once unzipped");
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Each kind of block, and its character in a stage file.
const BLOCK_CODES: [(Block, char); 8] = [
    (Block::Unknown, '?'),
    (Block::Air, '.'),
    (Block::Solid, '#'),
    (Block::Hazard, '~'),
    (Block::Obstacle, '|'),
    (Block::Walkway, '='),
    (Block::Passage, '_'),
    (Block::Spill, '!'),
];

#[derive(Clone)]
pub struct Stage {
    pub name: String,
    pub ground: StageGround,
    /// In an export: where the drops to move lay, the most deserving first.
    pub drops: Vec<Point>,
    /// In an export: where the drops lay that could not move.
    pub staying: Vec<Point>,
}

/// Ground as a game hands it over, before it is checked.
#[derive(Clone)]
pub enum StageGround {
    Graph {
        nodes: Vec<Node>,
        links: Vec<Link>,
        open_gates: Vec<u32>,
    },
    Blocks {
        origin: Point,
        size: [u32; 3],
        blocks: Vec<Block>,
    },
}

impl StageGround {
    pub fn build(&self) -> Result<Ground, Error> {
        match self {
            Self::Graph {
                nodes,
                links,
                open_gates,
            } => Ground::from_graph(nodes, links, open_gates),
            Self::Blocks {
                origin,
                size,
                blocks,
            } => Ground::from_blocks(*origin, *size, blocks.clone()),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, expecting = "a stage")]
struct File {
    version: u32,
    name: String,
    #[serde(skip_serializing)]
    gates: Option<Vec<serde::de::IgnoredAny>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    open_gates: Vec<u32>,
    drops: Vec<Point>,
    staying: Vec<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<Vec<Node>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    links: Option<Vec<Link>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocks: Option<BlockBox>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a box of blocks")]
struct BlockBox {
    origin: Point,
    size: [u32; 3],
    cells: String,
}

impl Stage {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::from_bytes(disk::read(path, STAGE_BYTES)?)
            .map_err(|error| FileError::new(path, error))
    }

    pub fn from_bytes(mut bytes: Vec<u8>) -> Result<Self, Error> {
        if bytes.starts_with(&GZIP_MAGIC) {
            let unzipped = disk::read_all(MultiGzDecoder::new(bytes.as_slice()), STAGE_BYTES);
            bytes = unzipped.map_err(|error| Error::Invalid(format!("can't unzip it: {error}")))?;
        }
        let file: File = lootstone_core::json::read(lootstone_core::json::text(&bytes)?)?;
        if file.version > FORMAT_VERSION {
            return Err(Error::Invalid(format!(
                "format version {} needs a newer Lootstone",
                file.version
            )));
        }
        limits::DROPS.check(file.drops.len() + file.staying.len())?;
        let ground = match (file.nodes, file.links, file.blocks) {
            (Some(nodes), Some(links), None) => {
                if let Some(gates) = &file.gates {
                    check_gates(gates.len().max(1), &nodes, &links, &file.open_gates)?;
                }
                StageGround::Graph {
                    nodes,
                    links,
                    open_gates: file.open_gates,
                }
            }
            (
                None,
                None,
                Some(BlockBox {
                    origin,
                    size,
                    cells,
                }),
            ) => {
                limits::BLOCKS.check(cells.len())?;
                let blocks = cells
                    .chars()
                    .enumerate()
                    .map(block_of)
                    .collect::<Result<_, _>>()?;
                StageGround::Blocks {
                    origin,
                    size,
                    blocks,
                }
            }
            _ => {
                return Err(Error::Invalid(
                    "a stage needs either `nodes` and `links`, or `blocks`".into(),
                ));
            }
        };
        Ok(Self {
            name: file.name,
            ground,
            drops: file.drops,
            staying: file.staying,
        })
    }

    pub fn write(self, path: &Path) -> Result<(), FileError> {
        let Self {
            name,
            ground,
            drops,
            staying,
        } = self;
        let mut file = File {
            version: FORMAT_VERSION,
            name,
            drops,
            staying,
            ..File::default()
        };
        match ground {
            StageGround::Graph {
                nodes,
                links,
                open_gates,
            } => {
                (file.nodes, file.links, file.open_gates) = (Some(nodes), Some(links), open_gates);
            }
            StageGround::Blocks {
                origin,
                size,
                blocks,
            } => {
                file.blocks = Some(BlockBox {
                    origin,
                    size,
                    cells: blocks.into_iter().map(character_of).collect(),
                });
            }
        }
        let zip = || gzip(&serde_json::to_vec(&file)?);
        disk::replace(path, &zip().map_err(|error| FileError::new(path, error))?)
    }
}

fn gzip(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut writer = GzEncoder::new(Vec::new(), Compression::default());
    writer.write_all(bytes)?;
    writer.finish()
}

fn check_gates(
    count: usize,
    nodes: &[Node],
    links: &[Link],
    open_gates: &[u32],
) -> Result<(), Error> {
    let of_nodes = nodes
        .iter()
        .enumerate()
        .map(|(index, node)| ("node", index, node.gate));
    let of_links = links
        .iter()
        .enumerate()
        .map(|(index, link)| ("link", index, link.gate));
    let open = open_gates
        .iter()
        .enumerate()
        .map(|(index, &gate)| ("open_gates entry", index, gate));
    match of_nodes
        .chain(of_links)
        .chain(open)
        .find(|&(.., gate)| gate as usize >= count)
    {
        Some((what, index, gate)) => Err(Error::Invalid(format!(
            "{what} {index}: there is no gate {gate} among {count}"
        ))),
        None => Ok(()),
    }
}

fn block_of((index, typed): (usize, char)) -> Result<Block, Error> {
    let code = BLOCK_CODES
        .iter()
        .find(|&&(_, character)| character == typed);
    code.map(|&(block, _)| block)
        .ok_or_else(|| Error::Invalid(format!("cell {index}: {typed:?} is no kind of block")))
}

fn character_of(block: Block) -> char {
    BLOCK_CODES
        .iter()
        .find(|&&(known, _)| known == block)
        .map_or('?', |&(_, character)| character)
}
