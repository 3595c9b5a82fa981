package com.hypixel.hytale.math.vector;

public class Rotation3f {
  public static final Rotation3f ZERO = new Rotation3f();
}
