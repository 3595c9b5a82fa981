package lootstone.hytale;

import com.hypixel.hytale.component.ComponentRegistry;
import com.hypixel.hytale.component.Ref;
import com.hypixel.hytale.server.core.asset.type.blocktype.config.BlockType;
import com.hypixel.hytale.server.core.universe.PlayerRef;
import com.hypixel.hytale.server.core.universe.world.World;
import com.hypixel.hytale.server.core.universe.world.storage.EntityStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lootstone.hytale.SelfTestReport.Run;

/** The self-test in its caller's world: what it reads there, and the pace of its {@link Trial}. */
@Extra("selftest")
final class SelfTest {
  private static final double STEP_SECONDS = 0.5;
  private static final int BLOCKS_AROUND = 6;
  private static final Map<Integer, String> VERDICTS =
      Map.of(
          Abi.BLOCK_AIR,
          "air",
          Abi.BLOCK_SOLID,
          "floor",
          Abi.BLOCK_HAZARD,
          "hazard",
          Abi.BLOCK_OBSTACLE,
          "obstacle",
          Abi.BLOCK_PASSAGE,
          "passage",
          Abi.BLOCK_SPILL,
          "spill");

  private final Worlds worlds;
  private final World world;
  private final Run run;
  private double untilStep;

  private SelfTest(Worlds worlds, World world, Run run) {
    this.worlds = worlds;
    this.world = world;
    this.run = run;
  }

  static void queue(
      Worlds worlds, PlayerRef player, SelfTestReport report, Run run, boolean isVerifying) {
    Ref<EntityStore> body = player.getReference();
    SelfTest test = new SelfTest(worlds, body.getStore().getExternalData().getWorld(), run);
    worlds.queue(
        test.world,
        "run the self-test",
        loot -> {
          if (loot.selfTest != null) {
            return;
          }
          if (!isVerifying) {
            run.part("order", test::order);
            run.part("blocks", () -> test.blocks(Points.cell(Points.of(body))));
            run.part("claims", () -> test.claims(player, Points.of(body)));
          }
          run.part(
              "items",
              () -> {
                if (!report.canTryItems()) {
                  run.skip("items", "a member is missing, or a feature is off");
                  return;
                }
                Trial trial = new Trial(worlds, body, report, run);
                if (isVerifying) {
                  trial.verify();
                } else {
                  trial.layOut();
                  loot.selfTest = seconds -> test.pace(trial, seconds);
                }
              });
          if (loot.selfTest == null) {
            run.finish();
          }
        });
  }

  /** Each step is queued, since a system may not add or remove an entity. */
  private void pace(Trial trial, double seconds) {
    untilStep -= seconds;
    if (untilStep <= 0) {
      untilStep = Double.POSITIVE_INFINITY;
      worlds.queue(
          world,
          "run the self-test",
          loot -> {
            untilStep = STEP_SECONDS;
            boolean isSound = run.part("items", () -> trial.step(STEP_SECONDS));
            if (!isSound || trial.isOver) {
              loot.selfTest = null;
              if (!isSound) {
                run.part("tidying", trial::removeAll);
              }
              run.finish();
            }
          });
    }
  }

  private void order() {
    ComponentRegistry.Data<EntityStore> systems = EntityStore.REGISTRY.getData();
    List<String> order = new ArrayList<>();
    for (int index = 0; index < systems.getSystemSize(); index++) {
      Object system = systems.getSystem(index);
      String name = system.getClass().getName();
      if (name.matches(
          "lootstone.*Ticks|.*\\.(PlayerItemEntityPickup|ItemSpatial|ItemMerge)System")) {
        order.add(name.startsWith("lootstone") ? "Lootstone" : system.getClass().getSimpleName());
      }
    }
    int pickup = order.indexOf("PlayerItemEntityPickupSystem");
    run.check(
        "order", pickup >= 0 && pickup < order.indexOf("Lootstone"), String.join(", ", order));
  }

  private void blocks(int[] at) {
    Ground ground = new Ground(worlds.core, world, worlds.rules);
    Blocks blocks = new Blocks(world);
    Map<String, Integer> counts = new TreeMap<>();
    for (int y = at[1] - BLOCKS_AROUND; y <= at[1] + BLOCKS_AROUND; y++) {
      for (int z = at[2] - BLOCKS_AROUND; z <= at[2] + BLOCKS_AROUND; z++) {
        for (int x = at[0] - BLOCKS_AROUND; x <= at[0] + BLOCKS_AROUND; x++) {
          BlockType type = blocks.type(x, y, z);
          String verdict = VERDICTS.getOrDefault(ground.classify(x, y, z), "unknown");
          String machine = type != null && Machines.mayTakeDrops(type) ? ", may take drops" : "";
          counts.merge(
              (type == null ? "unloaded" : type.getId()) + ": " + verdict + machine,
              1,
              Integer::sum);
        }
      }
    }
    counts.forEach((verdict, count) -> run.note("Block " + verdict + " (" + count + ")"));
  }

  private void claims(PlayerRef player, Abi.Point at) {
    Guards guards = new Guards(worlds.core, worlds.claims, world.getName());
    run.note(
        "Land-claim plugins: "
            + worlds.claims.found.size()
            + ". OrbisGuard's mixins: "
            + Boolean.getBoolean("orbisguard.mixins.loaded"));
    worlds.claims.found.forEach(
        (kind, version) -> {
          ClaimPlugin.Access own = worlds.claims.ask(kind, guards.visit(player, at));
          ClaimPlugin.Access strangers = worlds.claims.ask(kind, guards.visit(null, at));
          run.check(
              kind.title,
              own != null && strangers != null,
              "%s, caller %s, stranger %s"
                  .formatted(version, own, strangers)
                  .replace("null", "unanswered"));
        });
  }
}
