std = "luajit"
globals = { "core", "lootstone" }
read_globals = { "ItemStack", "PcgRandom", "VoxelArea", "VoxelManip", "vector", table = { fields = { "copy", "indexof", "insert_all" } }, string = { fields = { "split", "trim" } } }
files["tests"] = { globals = { "remote", "story", "terrain", "bench", "floors", "farm" }, read_globals = { "dump", "mobs" } }
-- What other games' mods offer, and the stand-ins for them.
files["lootstone/src/magnet/games.lua"] = { read_globals = { "nav" } }
files["lootstone/src/magnet/voxelibre.lua"] = { read_globals = { "awards", "mcl_item_entity", "tt" } }
files["tests/mods/mcl_item_entity"] = { globals = { "awards", "mcl_item_entity", "tt" } }
