"""The binding, against the core's other hosts."""

import pytest
from server import TEST_MODS

PINNED = TEST_MODS.parents[3] / "testing/probe/scene.hash"


@pytest.mark.cores("native", "lua")
def test_the_pinned_scene_gives_the_same_hash_from_lua(start, core):
    server = start(mods=[TEST_MODS / "scene"], settings={"secure.trusted_mods": "scene", "scene_core": core})
    assert server.lua("return scene_core") == core
    assert server.lua("return scene_hash") == PINNED.read_text().strip()
