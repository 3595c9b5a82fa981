package com.hypixel.hytale.server.core.inventory.container;

import com.hypixel.hytale.server.core.inventory.ItemStack;
import com.hypixel.hytale.server.core.inventory.transaction.ItemStackTransaction;
import com.hypixel.hytale.server.core.inventory.transaction.ItemStackTransaction.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Predicate;
import standin.Fault;

/** The benchmark times it, so it takes the engine's steps: a lock, and a walk over every slot. */
public class CombinedItemContainer {
  /** The filled slots, which come first. */
  public final List<ItemStack> stacks = new ArrayList<>();

  /** The hotbar's 9 and the storage's 36. */
  public int capacity = 45;

  /** Another plugin's listener, which runs inside the transaction. */
  public Runnable onChange = () -> {};

  /** How often a stack was offered. The engine runs other plugins' slot filters each time. */
  public int offers;

  private final ReadWriteLock lock = new ReentrantReadWriteLock();

  public short getCapacity() {
    return (short) slots();
  }

  public int countItemStacks(Predicate<ItemStack> filter) {
    lock.readLock().lock();
    try {
      int count = 0;
      for (int slot = 0; slot < slots(); slot++) {
        count += at(slot) instanceof ItemStack held && filter.test(held) ? held.getQuantity() : 0;
      }
      return count;
    } finally {
      lock.readLock().unlock();
    }
  }

  /** It tops up like stacks, then fills empty slots, and records each slot that it tries. */
  public ItemStackTransaction addItemStack(ItemStack stack) {
    offers++;
    List<Slot> tried = new ArrayList<>();
    ItemStack rest;
    lock.writeLock().lock();
    try {
      rest = fill(fill(stack, false, tried), true, tried);
    } finally {
      lock.writeLock().unlock();
    }
    if (rest != stack) {
      onChange.run();
    }
    if (rest != stack && Fault.HIDES_THE_REMAINDER.isPlanted()) {
      rest = null;
    } else if (rest != null && Fault.HIDES_THE_GRANT.isPlanted()) {
      rest = stack;
    }
    return new ItemStackTransaction(rest, tried);
  }

  public ItemStackTransaction removeItemStack(ItemStack stack) {
    int left = stack.getQuantity();
    for (int slot = 0; slot < stacks.size() && left > 0; slot++) {
      ItemStack held = stacks.get(slot);
      if (stack.isStackableWith(held)) {
        int removed = Math.min(left, held.getQuantity());
        stacks.set(slot, held.withQuantity(held.getQuantity() - removed));
        left -= removed;
      }
    }
    stacks.removeIf(held -> held == null);
    return new ItemStackTransaction(stack.withQuantity(left), List.of());
  }

  private ItemStack fill(ItemStack stack, boolean emptySlots, List<Slot> tried) {
    ItemStack rest = stack;
    for (int slot = 0; slot < slots() && rest != null; slot++) {
      ItemStack before = at(slot);
      int held = before == null ? 0 : before.getQuantity();
      boolean takes = emptySlots ? before == null : rest.isStackableWith(before);
      int added = takes ? Math.min(rest.getQuantity(), rest.getItem().maxStack() - held) : 0;
      ItemStack query = rest;
      if (added > 0) {
        if (emptySlots) {
          stacks.add(rest.withQuantity(added));
        } else {
          stacks.set(slot, before.withQuantity(held + added));
        }
        rest = rest.withQuantity(rest.getQuantity() - added);
      }
      tried.add(new Slot(slot, before, at(slot), query, rest));
    }
    return rest;
  }

  private int slots() {
    return Math.max(capacity, stacks.size());
  }

  private ItemStack at(int slot) {
    return slot < stacks.size() ? stacks.get(slot) : null;
  }
}
