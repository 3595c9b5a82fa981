package checks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hypixel.hytale.component.Holder;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.server.core.asset.type.item.config.Item;
import com.hypixel.hytale.server.core.modules.entity.item.ItemComponent;
import com.hypixel.hytale.server.core.modules.i18n.I18nModule;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import standin.Entities;
import standin.ItemSystem;

/** Names that players know, their languages, and completion. */
class PlayersTest extends OnServer {
  private static final String COBBLE = "Rock_Stone_Cobble";
  private static final String SWORD = "Weapon_Sword_Iron";
  private static final String NAMELESS = "Debug_Thing";

  private PlayerRef player;

  @BeforeEach
  void defineItems() {
    Item cobble = Entities.define(COBBLE, 0, "Cobblestone", "Blocks.Rocks");
    I18nModule.TEXTS.put(List.of("de-DE", cobble.getTranslationKey()), "Bruchstein");
    Entities.define(SWORD, 3, "Iron Sword", "Items.Weapons");
    Entities.define(NAMELESS, 0, null);
    server.load();
    player = magnet("a", 0, 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "en-US | Cobblestone | Cobblestone | Rock_Stone_Cobble",
        "en-US | iron sword | Iron Sword | Weapon_Sword_Iron",
        "en-US | debug_thing | Debug_Thing | Debug_Thing",
        "en-US | weapons | Iron Sword | Weapon_Sword_Iron",
        "en-US | rare | Iron Sword | Weapon_Sword_Iron",
        "de-DE | bruchstein | Bruchstein | Rock_Stone_Cobble",
        "de-DE | Cobblestone | Bruchstein | Rock_Stone_Cobble",
        "de-DE | Iron Sword | Iron Sword | Weapon_Sword_Iron"
      })
  void aFilterTakesWhatPlayersKnowAndSurvivesARestart(
      String language, String word, String shown, String left) {
    player.language = language;
    assertContains(shown, reply(player, "/magnet ignore " + word));
    server.load();
    assertEquals(Set.of(left), leftOfEach());
  }

  @Test
  void aLineThatWaitedIsRunWithTheHandOfItsTurn() {
    for (int item = 0; item < 1000; item++) {
      Entities.define("Filler_" + item, 0, "Filler " + item);
    }
    player.chat.clear();
    for (int line = 0; line < 30; line++) {
      server.say(player, "/magnet ignore *missing" + line + "*");
    }
    server.say(player, "/magnet only hand");
    assertFalse(player.chat.toString().contains("hand"), "the line did not wait");
    player.inventory.container.addItemStack(Entities.stack(SWORD, 1));
    pass(1.5);
    assertContains("Iron Sword", player.chat.toString());
    Item.LOADED.keySet().removeIf(id -> id.startsWith("Filler"));
    assertEquals(Set.of(COBBLE, NAMELESS), leftOfEach());
  }

  @Test
  void aNewLanguagesNamesWaitForATicksEnd() throws InterruptedException {
    PlayerRef german = new PlayerRef("b");
    german.language = "de-DE";
    Thread typist = new Thread(() -> server.say(german, "/magnet ignore bruchstein"));
    Set<Thread.State> ends = Set.of(Thread.State.TIMED_WAITING, Thread.State.TERMINATED);
    List<String> heardInTheTick = new ArrayList<>();
    server.addVeto(
        (_, _) -> {
          typist.start();
          while (!ends.contains(typist.getState())) {
            Thread.yield();
          }
          heardInTheTick.addAll(german.chat);
          return false;
        });
    drop(SWORD, 1, 4, 0);
    pass(0.3);
    typist.join();
    assertEquals(List.of(), heardInTheTick);
    assertContains("Bruchstein", german.chat.toString());
  }

  @Test
  void theHandNamesItsItem() {
    assertContains("nothing in your hand", reply(player, "/magnet only hand"));
    player.inventory.container.addItemStack(Entities.stack(SWORD, 1));
    assertContains("Iron Sword", reply(player, "/magnet only hand"));
    assertEquals(Set.of(COBBLE, NAMELESS), leftOfEach());
    world.run(() -> Entities.leave(player));
    assertContains("nothing in your hand", reply(player, "/magnet ignore hand"));
  }

  @Test
  void aWordIsRefusedUntilAnAssetPackAddsItsItem() {
    assertContains("Did you mean Cobblestone?", reply(player, "/magnet ignore Coblestones"));
    Entities.define("Pack_Stones", 0, "Coblestones");
    assertContains("now ignores Coblestones", reply(player, "/magnet ignore Coblestones"));
  }

  @Test
  void markupInANameStaysText() {
    String name = "<color is=\"#ff0000\">{kinds}</color> %s";
    Entities.define("Gem", 0, name);
    assertContains("ignores " + name, reply(player, "/magnet ignore Gem"));
    PlayerRef caller = player("<b>{summary}</b>", 0, 0, 0);
    caller.isAdmin = true;
    drop(COBBLE, 1, 40, 0);
    assertContains("<b>{summary}</b>'s /gather", reply(caller, "/gather"));
  }

  @Test
  void aNameOverTheLimitCostsOnlyItself() {
    Entities.define("Gem", 0, "x".repeat(300));
    assertContains("now ignores Gem", reply(player, "/magnet ignore gem"));
    assertOneFault("name an item");
    assertContains("now ignores Cobblestone", reply(player, "/magnet ignore cobblestone"));
  }

  @Test
  void eachReaderGetsAnAnnouncementInTheirLanguage() {
    PlayerRef german = player("b", -60, 0, 0);
    german.language = "de-DE";
    player.isAdmin = true;
    drop(COBBLE, 1, 40, 0);
    server.say(player, "/magnet off");
    assertEquals("a's /gather: Gathered 1 drop.", reply(player, "/gather"));
    assertEquals(List.of("/gather von a: 1 Gegenstand gesammelt."), german.chat);
  }

  @Test
  void aLanguageChangedInPlayHoldsWithoutACommand() {
    pass(0.5);
    player.language = "de-DE";
    player.inventory.container.capacity = 0;
    drop(COBBLE, 1, 4, 0);
    pass(0.5);
    assertContains("Inventar ist voll", player.chat.getLast());
  }

  @Test
  void anOwnersFileAddsALanguage() {
    server.write(server.dataFolder.resolve("languages/nl.txt"), "magnet.on = Magneet aan.");
    server.load();
    player.language = "nl-NL";
    assertEquals("Magneet aan.", reply(player, "/magnet on"));
  }

  @Test
  void aThrowStaysByDefaultUntilItsThrowerHasBeenAway() {
    Holder<EntityStore> item = item(COBBLE, 1, 4, 0);
    item.getComponent(ItemComponent.getComponentType()).setPickupDelay(1.5f);
    Ref<EntityStore> thrown = world.call(() -> Entities.spawnThrown(player, item));
    pass(40);
    assertTrue(thrown.isValid());
    for (double x : new double[] {30, 0}) {
      world.run(() -> ItemSystem.position(player.body).x = x);
      pass(1);
    }
    assertHolds(Map.of(COBBLE, 1), player);
  }

  @Test
  void theVerbsAreCompletedAndOpenToAll() {
    List<String> verbs = server.completions("magnet");
    assertTrue(verbs.containsAll(List.of("on", "only", "range", "zone")), verbs::toString);
    assertEquals(verbs, server.completions("gmagnet"));
    assertTrue(!verbs.contains("menu") && server.completions("gather").isEmpty());
    for (String verb : verbs) {
      String answer = reply(player, "/magnet " + verb + " 1, 2");
      assertTrue(!answer.matches("|No permission|Wrong number.*"), verb + ": " + answer);
    }
  }

  private Set<String> leftOfEach() {
    Item.LOADED.keySet().forEach(kind -> drop(kind, 1, 4, 0));
    pass(0.5);
    return onGround().keySet();
  }
}
