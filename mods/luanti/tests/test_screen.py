"""The screen, the icon, the key chord and the marks on a ring, as a client is sent them."""

import json
import re

import pytest
from server import TEST_MODS
from viewer import AUX1, FORWARD, SNEAK, Viewer

FORGED = "screen_probe:forged"
FORGED_NAME = "Odd ]button[0,0;9,9;evil;x] <b>%s</b>, \\"


@pytest.fixture
def server(start):
    return start(mods=[TEST_MODS / "screen_probe"])


def click(viewer, element):
    return viewer.send({element.name: ""})


def field(action, subject):
    return f"{action}_{subject.encode().hex()}"


def test_each_control_does_what_its_command_does(server):
    ann = Viewer(server, "ann")
    assert ann.command("/magnet menu") == []
    for name, value, typed in [
        ("magnet", "true", "on"),
        ("held", "true", "mode held"),
        ("held", "false", "mode all"),
        ("sneak", "false", "sneak off"),
        ("sneak", "true", "sneak on"),
        ("icon", "false", "icon off"),
        ("icon", "true", "icon on"),
        ("chord", "false", "chord off"),
        ("chord", "true", "chord on"),
        ("magnet", "false", "off"),
    ]:
        replies = ann.send({name: value})
        assert ann.screen.is_checked(name) == (value == "true")
        assert replies == ann.command(f"/magnet {typed}")
    assert click(ann, ann.screen.labelled("-")) == ["Your magnet's radius is 4."]
    assert "4" in ann.screen.words
    assert click(ann, ann.screen.labelled("+")) == ["Your magnet's radius is the server's: 5."]
    server.lua("grant('ann', 'server')")
    assert "raise the setting lootstone.radius" in click(ann, ann.screen.labelled("+"))[0]

    ann.command("/magnet only default:dirt, default:sand")
    ann.command("/magnet menu")
    assert click(ann, ann.screen.pictures("unwant")["default:dirt"]) == ["Your magnet no longer pulls Dirt"]
    click(ann, ann.screen.named("all"))
    assert ann.screen.pictures("unwant") == {}


def test_pictures_begin_with_what_is_at_hand_and_pages_reach_the_rest(server):
    ann = Viewer(server, "ann")
    server.lua("player('ann'):get_inventory():add_item('main', 'wool:red') pin(at(9, 1, 0), 'default:sand')")
    ann.command("/magnet menu")
    first_page = ann.screen.pictures("ignore")
    assert list(first_page)[:2] == ["wool:red", "default:sand"]
    click(ann, ann.screen.labelled("<"))
    assert "xpanes:trapdoor_steel_bar" in ann.screen.pictures("ignore")
    click(ann, ann.screen.labelled(">"))
    assert ann.screen.pictures("ignore") == first_page
    # The second half of a double click comes after the pictures have moved up.
    click(ann, first_page["wool:red"])
    click(ann, first_page["wool:red"])
    assert list(ann.screen.pictures("unignore")) == ["wool:red"]


def search(viewer, typed):
    """Types into the search box, presses Enter, and returns the items that are then offered."""
    drawn = viewer.server.lua("return seen.screens")
    assert viewer.send({"search": typed, "key_enter": "true", "key_enter_field": "search"}) == []
    viewer.server.lua("await(function(drawn) return seen.screens > drawn end, ...)", drawn)
    viewer.server.chat()
    return list(viewer.screen.pictures("ignore"))


def test_a_search_finds_items_by_their_shown_name_and_by_their_id(server):
    ann, bea = Viewer(server, "ann"), Viewer(server, "bea", "ru")
    ann.command("/magnet menu")
    click(ann, ann.screen.labelled(">"))
    assert search(ann, "  wool RED") == ["wool:red"]
    assert search(ann, "default:pick_me") == ["default:pick_mese"]
    stones = search(ann, "stone")
    assert stones.index("default:cobble") < stones.index("default:stone")
    # Its name is "Coal Ore".
    assert search(ann, "coal stone") == ["default:stone_with_coal"]
    ann.send({"search": "coal stone", ann.screen.pictures("ignore")["default:stone_with_coal"].name: ""})
    assert list(ann.screen.pictures("unignore")) == ["default:stone_with_coal"]
    assert "No item matches." in ann.screen.words
    ann.send({"search": "coal stone", "clear": ""})
    assert len(ann.screen.pictures("ignore")) == 45
    assert ann.screen.named("search").parts[-1] == ""
    bea.command("/magnet menu")
    for typed in ["яблоко", "ЯБЛОКО"]:
        assert search(bea, typed) == ["default:apple"]


def test_a_search_stays_text(server):
    ann = Viewer(server, "ann")
    ann.command("/magnet menu")
    for typed, shown, found in [
        (FORGED_NAME, FORGED_NAME, [FORGED]),
        (".*", ".*", []),
        ("(%", "(%", []),
        ("\x1b(c@red)odd\n]", "odd ]", [FORGED]),
        ("磁" * 100, "磁" * 33, []),
    ]:
        assert search(ann, typed) == found
        assert ann.screen.named("search").parts[-1] == shown


def test_any_entry_of_a_full_list_can_be_clicked_away(unstarted):
    server = unstarted(mods=[TEST_MODS / "screen_probe"])
    entries = [f"{index:é<100}" for index in range(62)] + ['"a", b', "default:dirt"]
    (server.world / "lootstone").mkdir()
    saved = {"version": 1, "players": {"ann": {"only": entries, "ignore": entries}}}
    (server.world / "lootstone/players.json").write_text(json.dumps(saved))
    server.start()
    ann = Viewer(server, "ann")
    ann.command("/magnet menu")
    for action in ["unwant", "unignore"]:
        ann.send({field("back", action): ""})
        for entry in reversed(entries[-6:]):
            if entry not in ann.screen.words and entry != "default:dirt":
                ann.send({field("back", action): ""})
            assert "no longer" in click(ann, ann.screen.named(field(action, entry)))[0]
            assert field(action, entry) not in ann.screen.text


def test_fields_are_checked_as_typed_commands_are(server):
    ann = Viewer(server, "ann")
    ann.command("/magnet menu")
    for radius in ["999", "0", "1.2.3", "9" * 220]:
        assert ann.send({field("radius", radius): ""}) == ann.command(f"/magnet radius {radius}") != []
    assert "which is the limit" in ann.send({field("radius", "9" * 300): ""})[0]
    for action in ["radius", "ignore", "unignore", "unwant"]:
        for subject in [b"cobbel", b"*", b"4\n/gather", b"4\0", b"\xff\xfe", b"\x1b(c@red)"]:
            assert ann.send({f"{action}_{subject.hex()}": ""}) == []
    refusal = 'Only operators may use /gather here. It takes the privilege "gather".'
    assert ann.send({"gather": ""}) == ann.command("/gather") == [refusal]
    nonsense = {"magnet": "yes", "zone_6c697374": "", "ignore_4": "", "on_41": "", "unwant_41": "", "": ""}
    assert ann.send(nonsense) == []

    server.lua("core.override_chatcommand('magnet', { privs = { fly = true } })")
    (refusal,) = ann.send({"magnet": "true"})
    assert "permission" in refusal
    server.lua(
        "grant('ann', 'fly') core.register_on_chatcommand(function(_, _, words) return words == 'on' end)"
    )
    assert ann.send({"magnet": "true"}) == []
    assert not ann.screen.is_checked("magnet")
    assert ann.send({"quit": "true"}) == ann.send({"sneak": "true"}) == []
    ann.command("/magnet menu")

    server.lua("""
        core.settings:set("lootstone.op_only", "true")
        grant("ann", "server")
        core.registered_chatcommands.magnet.func("ann", "reload")
        wait(0.3)
        grant("ann", "server", false)
    """)
    server.chat()
    assert ann.send({"sneak": "true"}) == [
        'Only operators may use the magnet here. It takes the privilege "magnet".'
    ]
    assert ann.screen.elements == []


def test_names_and_filters_with_markup_stay_text(unstarted):
    server = unstarted(mods=[TEST_MODS / "screen_probe"])
    server.start()
    ann = Viewer(server, "ann")
    assert ann.command(f"/magnet ignore {FORGED}") == [f"Your magnet now ignores {FORGED_NAME}"]
    server.stop()
    # The first release saved any word.
    saved = server.world / "lootstone/players.json"
    entries = json.dumps([FORGED, "a];label[0,0;b\\", "\x1b(c@red)<i>c</i>"])[1:-1]
    saved.write_text(saved.read_text().replace(json.dumps(FORGED), entries))
    server.start()
    ann = Viewer(server, "ann")
    ann.command("/magnet menu")
    assert {FORGED_NAME, "a];label[0,0;b\\", "<i>c</i>"} <= set(ann.screen.words)
    assert "\x1b" not in ann.screen.text
    for _ in range(2):
        assert "\x1b" not in "".join(click(ann, ann.screen.labelled("*")))
    assert ann.command(f"/magnet unignore {FORGED_NAME}") == [f"Your magnet no longer ignores {FORGED_NAME}"]
    assert ann.command("/magnet ignore")[0] == "Your magnet ignores nothing."


def test_filters_take_the_names_that_players_know(server):
    ann, bea = Viewer(server, "ann"), Viewer(server, "bea", "de")
    server.lua("player('ann'):set_wielded_item('default:cobble')")
    for word in ["Cobblestone", "cobble", "mapgen_cobble", "hand"]:
        assert ann.command(f"/magnet ignore {word}") == ["Your magnet now ignores Cobblestone"]
    assert "Cobblestone" in ann.command("/magnet ignore group:stone")[0]
    assert "Did you mean" in ann.command("/magnet ignore group:wordy")[0]
    assert ann.command("/magnet ignore wordy") == ["Your magnet now ignores screen_probe:wordy"]
    for word in ["Kopfsteinpflaster", "Cobblestone"]:
        assert "Kopfsteinpflaster" in bea.command(f"/magnet ignore {word}")[0]


@pytest.mark.games("voxelibre", "mineclonia")
def test_other_games_names_come_without_their_tooltips(server):
    ann = Viewer(server, "ann")
    assert ann.command("/magnet ignore iron pickaxe") == ["Your magnet now ignores Iron Pickaxe"]
    assert ann.command("/magnet ignore Cobblestone") == ["Your magnet now ignores Cobblestone"]


@pytest.mark.games("mineclonia")
def test_mineclonias_player_settings_open_the_screen(server):
    ann, settings = Viewer(server, "ann"), "mcl_player:settings_formspec"
    ann.send({"__mcl_player_settings": ""}, form="")
    assert "lootstone_on.png;tab_lootstone;" in ann.forms[settings]
    ann.send({"tab_lootstone": ""}, form=settings)
    assert not ann.screen.is_checked("magnet")


def test_everyone_reads_their_own_language_and_a_finished_ring_is_marked(server):
    ann, bea = Viewer(server, "ann"), Viewer(server, "bea", "zh_CN")
    Viewer(server, "cat", "../x\x1b")
    bea.command("/magnet menu")
    assert "开启磁铁" in bea.screen.words
    assert "磁铁" in bea.inventory
    assert "磁铁" not in ann.inventory
    server.lua("grant('ann', 'server') for z = 1, 3 do pin(at(14, 0.3, 2 * z), 'default:dirt 99') end")
    ann.command("/magnet menu")
    server.lua(
        "core.registered_chatcommands.gather.func('ann', '') await(function() return seen.marks[1] end)"
    )
    heard = server.chat()
    assert heard["ann"] == heard["cat"] == ["ann's /gather: Gathered 3 drops."]
    assert "ann" in heard["bea"][0] and not heard["bea"][0].isascii()
    marks = server.lua("return seen.marks")
    drops = server.lua(
        "local all = {} for i, d in ipairs(drops()) do all[i] = d.object:get_pos() end return all"
    )
    assert {(round(m["pos"]["x"]), round(m["pos"]["z"])) for m in marks} == {
        (round(pos["x"]), round(pos["z"])) for pos in drops
    }
    assert all(3 <= mark["expirationtime"] <= 10 for mark in marks)


def test_the_servers_language_holds_for_a_client_that_names_none(start):
    server = start(settings={"lootstone.language": "de"}, mods=[TEST_MODS / "screen_probe"])
    assert Viewer(server, "ann", "").command("/magnet on") == ["Magnet an."]
    assert Viewer(server, "bea", "es").command("/magnet on") == ["Imán encendido."]


def test_the_icon_follows_the_magnet_and_the_chord_switches_it(server):
    ann = Viewer(server, "ann")

    def await_icon(image):
        server.lua("await(function(image) return icon('ann') == image end, ...)", image)

    for keys in [SNEAK, AUX1, FORWARD | AUX1 | SNEAK, AUX1 | SNEAK, 0]:
        ann.hold(keys)
    assert server.chat()["ann"] == []
    await_icon("")
    ann.hold(AUX1 | SNEAK)
    ann.hold(0)
    assert server.chat()["ann"] == ["Magnet on."]
    await_icon("lootstone_on.png")
    ann.command("/magnet sneak on")
    ann.hold(SNEAK)
    await_icon("lootstone_paused.png")
    ann.hold(0)
    server.lua("fill('ann') pin(at(2, 0.3, 0), 'default:dirt')")
    await_icon("lootstone_full.png")
    ann.command("/magnet icon off")
    await_icon("")
    ann.command("/magnet icon on")
    await_icon("lootstone_full.png")
    server.leave("ann")
    ann = Viewer(server, "ann")
    await_icon("lootstone_full.png")
    ann.hold(AUX1 | SNEAK)
    await_icon("")


def test_the_owner_turns_the_chord_off_and_a_players_own_choice_is_kept(start):
    server = start(settings={"lootstone.chord": "false"}, mods=[TEST_MODS / "screen_probe"])

    def press(viewer):
        viewer.hold(AUX1 | SNEAK)
        viewer.hold(0)
        return server.chat()[viewer.name]

    ann = Viewer(server, "ann")
    assert press(ann) == []
    ann.command("/magnet chord on")
    server.stop()
    server.start()
    ann = Viewer(server, "ann")
    assert press(ann) == ["Magnet on."]
    ann.command("/magnet chord off")
    assert press(ann) == []


def test_a_newcomer_who_may_use_the_magnet_is_greeted_in_their_language(server):
    ann = Viewer(server, "ann")
    assert ann.greetings == ["Type /magnet to pull nearby drops to you, or /magnet menu for more."]
    assert Viewer(server, "bea", "de").greetings[0].startswith("Mit /magnet")
    ann.command("/magnet off")
    server.lua("grant('bea', 'interact', false)")
    server.leave("ann", "bea")
    assert Viewer(server, "ann").greetings == Viewer(server, "bea").greetings == []


def test_the_package_holds_every_picture_and_help_lists_the_cores_verbs(server):
    source = "".join(file.read_text() for file in server.mod.glob("src/**/*.lua"))
    packed = {file.name for file in server.mod.glob("textures/*")}
    assert set(re.findall(r"lootstone_\w+\.png", source)) == packed
    assert len(packed) == 4
    params = server.lua("return core.registered_chatcommands.magnet.params")
    assert {"menu", "only", "zone"} <= set(params.split(" | "))
