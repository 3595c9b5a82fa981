//! One rule for every stored file: a bad entry costs only itself, and a guard that can't be read fails closed.

mod damage;
mod data_folder;
mod formats;
mod guards;
mod hosting;
mod releases;
mod running;
mod saving;
mod zones;
