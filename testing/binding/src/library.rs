//! Finds the library's functions.

use std::ffi::{c_char, c_void};
use std::rc::Rc;

use anyhow::{Result, ensure};

use crate::*;

pub type Handle = *mut c_void;
type Text = *const c_char;

macro_rules! functions {
    ($($name:ident($($argument:ty),*) -> $result:ty;)*) => {
        /// The library's functions, without their prefix. A loaded one is unloaded with its last copy.
        #[derive(Clone)]
        pub struct Library {
            $(pub(crate) $name: unsafe extern "C" fn($($argument),*) -> $result,)*
            _loaded: Option<Rc<libloading::Library>>,
        }

        unsafe extern "C" {
            $(#[link_name = concat!("lootstone_", stringify!($name))] fn $name($(_: $argument),*) -> $result;)*
        }

        impl Library {
            /// For a program that links the library in, with `extern crate lootstone_native`.
            pub const LINKED: Self = Self { $($name,)* _loaded: None };

            pub fn load(path: &str) -> Result<Self> {
                // SAFETY: the signatures are the header's, and the pointers live no longer than the library.
                let library = unsafe {
                    let loaded = libloading::Library::new(path)?;
                    Self {
                        $($name: *loaded.get(concat!("lootstone_", stringify!($name)).as_bytes())?,)*
                        _loaded: Some(loaded.into()),
                    }
                };
                let version = unsafe { (library.abi_version)() };
                ensure!(version == LOOTSTONE_ABI_VERSION, "{path} has ABI version {version}");
                Ok(library)
            }
        }
    };
}

functions! {
    abi_version() -> u32;
    error_text(i32) -> Text;
    close(Handle) -> i32;
    player(Handle, Text) -> i32;
    kind(Handle, Text) -> i32;
    needs(Handle, u32) -> i32;
    open_world(Handle, Text) -> Handle;
    close_world(Handle) -> ();
    command(Handle, *const LootstonePlayer, Text) -> i32;
    tick(Handle, u64) -> i32;
    look_ups(Handle, *const LootstonePlayer, u32, *mut LootstoneArea) -> i32;
    offer(Handle, *const LootstoneDrop, u32) -> i32;
    next_attempt(Handle, *mut LootstoneAttempt) -> i32;
    report_attempt(Handle, u32) -> i32;
    report_part(Handle, u32) -> i32;
    give_inventory(Handle, u32, u32) -> i32;
    greet(Handle, *const LootstonePlayer) -> i32;
    poll(Handle, *mut LootstoneTask) -> i32;
    give_players(Handle, *const LootstonePlayer, u32) -> i32;
    give_drops(Handle, *const LootstoneDrop, u32) -> i32;
    give_graph(Handle, *const LootstoneNode, u32, *const LootstoneLink, u32, *const u32, u32) -> i32;
    give_blocks(Handle, *const LootstonePoint, u32, u32, u32, *const u8) -> i32;
    report_move(Handle, u32) -> i32;
    event(Handle, u32, *const LootstonePoint) -> i32;
    next_stage(Handle) -> i32;
    sweep(Handle, *const LootstonePoint, u32) -> i32;
    give_settings(Handle, *const Text, *const Text, u32) -> i32;
    feature_off(Handle, u32, Text) -> i32;
    fail_task(Handle, Text) -> i32;
    confirm_attempt(Handle, *const LootstoneDrop) -> i32;
    confirm_move(Handle, *const LootstoneDrop) -> i32;
    open_profile(Text, Text, *mut u8, u32) -> Handle;
    count_work(Handle, u32, u32) -> i32;
    describe_player(Handle, u32, u32, Text) -> i32;
    describe_item(Handle, Text, u32, Text, Text) -> i32;
    list_commands(Handle) -> i32;
    list_screen(Handle, *const LootstonePlayer) -> i32;
    cell(Handle, u32, u32) -> Text;
    sign(Handle, u32) -> i32;
    give_settings_file(Handle, Text) -> i32;
}
