package com.hypixel.hytale.server.core.inventory;

import com.hypixel.hytale.server.core.asset.type.item.config.Item;
import java.util.Map;
import java.util.Objects;
import org.bson.BsonDocument;
import standin.Misuse;

/** Immutable. */
public class ItemStack {
  public final Object metadata;
  private final Item item;
  private final int quantity;

  public ItemStack(Item item, int quantity, Object metadata) {
    Misuse.unless(quantity > 0, "a stack holds one item or more");
    this.item = item;
    this.quantity = quantity;
    this.metadata = metadata;
  }

  public ItemStack(String id, int quantity, BsonDocument metadata) {
    this(new Item(id, 100, 0, Map.of()), quantity, metadata);
  }

  public static boolean isEmpty(ItemStack stack) {
    return stack == null;
  }

  public Item getItem() {
    return item;
  }

  public String getItemId() {
    return item.id();
  }

  public int getQualityIndex() {
    return item.qualityIndex();
  }

  public int getQuantity() {
    return quantity;
  }

  public ItemStack withQuantity(int quantity) {
    return quantity == 0 ? null : new ItemStack(item, quantity, metadata);
  }

  public boolean isStackableWith(ItemStack other) {
    return other != null
        && item.id().equals(other.item.id())
        && Objects.equals(metadata, other.metadata);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ItemStack stack && isStackableWith(stack) && quantity == stack.quantity;
  }

  @Override
  public int hashCode() {
    return Objects.hash(item.id(), quantity, metadata);
  }
}
