"""The real client, worked with the mouse and keys by a player who types no command."""

import pytest
from client import NAME, NEWER_CLIENT, Client
from server import DEBIAN_MODS, TEST_MODS

# Newer clients draw forms larger.
MCL_TAB = (237, 10) if NEWER_CLIENT else (280, 83)
# The game or mod, its cobblestone, and where its inventory shows Lootstone in a window of 800 by 600.
INVENTORIES = {
    "sfinv": ("5.6", "default:cobble", (405, 84)),
    "unified_inventory": ("5.6", "default:cobble", (336, 477)),
    "i3": ("5.6", "default:cobble", (312, 524)),
    "voxelibre": ("voxelibre", "mcl_core:cobble", MCL_TAB),
    "mineclonia": ("mineclonia", "mcl_core:cobble", MCL_TAB),
}
# At dusk, the sky could have the colour by which the screen is found.
STILL_SKY = {"time_speed": "0", "world_start_time": "10000"}


def open_screen(client, tab):
    client.open_inventory()
    client.click_at(*tab)


@pytest.mark.parametrize(("game", "version"), [(game, row[0]) for game, row in INVENTORIES.items()])
def test_clicks_switch_the_magnet_on_and_ignore_cobblestone_for_good(unstarted, real, game):
    _, cobble, tab = INVENTORIES[game]
    dirt = cobble.replace("cobble", "dirt")
    mods = [real(game)] if game == "i3" else [DEBIAN_MODS / game] if game == "unified_inventory" else []
    server = unstarted(STILL_SKY, [TEST_MODS / "screen_probe", *mods])
    server.start()
    with Client(server) as client:
        server.lua("player(...):get_inventory():add_item('main', (select(2, ...)))", NAME, cobble)
        open_screen(client, tab)
        assert not client.screen.is_checked("magnet")
        client.click(client.screen.named("magnet"))
        client.search("cobblestone")
        assert all("cobble" in item for item in client.screen.pictures("ignore"))
        client.click(client.screen.pictures("ignore")[cobble])
        assert client.screen.named("search").parts[-1] == "cobblestone"
    server.restart()
    with Client(server) as client:
        open_screen(client, tab)
        assert client.screen.is_checked("magnet")
        assert list(client.screen.pictures("unignore")) == [cobble]
        lying = server.lua(
            """
            -- They lie still, beyond the reach of a game's own pickup.
            for z, item in ipairs({...}) do core.spawn_item(at(4, 0.3, z), item):set_velocity(vector.zero()) end
            await_drops(1)
            wait(1)
            return lying()
            """,
            cobble,
            dirt,
        )
        assert lying == {cobble: 1}
        client.click(client.screen.pictures("unignore")[cobble])
        server.lua("await_drops(0)")
        client.close_screen()
        server.lua("await(function(name) return icon(name) == 'lootstone_on.png' end, ...)", NAME)
        client.hold("shift+e", until="return icon(...) == ''")
