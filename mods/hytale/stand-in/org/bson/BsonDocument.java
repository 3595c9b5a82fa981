package org.bson;

public final class BsonDocument {
  private final String json;

  private BsonDocument(String json) {
    this.json = json;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof BsonDocument document && json.equals(document.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  public static BsonDocument parse(String json) {
    return new BsonDocument(json);
  }
}
