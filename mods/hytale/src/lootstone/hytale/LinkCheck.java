package lootstone.hytale;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Finds what this jar needs and the game lacks, before the first call would throw. */
final class LinkCheck {
  private static final int MAX_NAMED = 3;

  private final List<Need> needs = OwnJar.text(Need.LIST).lines().map(Need::parse).toList();

  /** What each feature or extra lacks. */
  private final Map<String, Set<String>> lacks = new TreeMap<>();

  LinkCheck() throws IOException {
    for (Need need : needs) {
      // These come last, and fail whenever something that they build on is missing.
      boolean isExplained =
          need.sort() == Need.Sort.OWN_CLASS && lacks.keySet().containsAll(need.users());
      if (!isExplained && !need.isMet()) {
        need.users()
            .forEach(
                user -> lacks.computeIfAbsent(user, _ -> new LinkedHashSet<>()).add(need.name()));
      }
    }
  }

  Set<String> missing() {
    Set<String> missing = new TreeSet<>();
    lacks.values().forEach(missing::addAll);
    return missing;
  }

  boolean isWhole(String featureOrExtra) {
    return !lacks.containsKey(featureOrExtra);
  }

  void turnOffWhatIsBroken(Core core) {
    Set<String> extras = new TreeSet<>(lacks.keySet());
    for (Feature feature : Feature.values()) {
      if (extras.remove(feature.toString())) {
        core.turnOff(feature, cause(feature.toString()));
      }
    }
    extras.forEach(
        extra -> core.log.warn("Lootstone does without \"" + extra + "\": " + cause(extra) + "."));
  }

  /** Checks the server jar that is on the class path, and starts none of it. */
  void main() {
    Set<String> missing = missing();
    Map<String, Set<String>> links = new TreeMap<>();
    Set<String> users = new TreeSet<>();
    for (Need need : needs) {
      users.addAll(need.users());
      if (need.sort() != Need.Sort.OWN_CLASS || missing.contains(need.name())) {
        links.computeIfAbsent(need.name(), _ -> new TreeSet<>()).addAll(need.users());
      }
    }
    links.forEach(
        (name, its) ->
            System.out.println(
                (missing.contains(name) ? "MISSING " : "found   ")
                    + name
                    + "\t"
                    + String.join(", ", its)));
    users.forEach(
        user ->
            System.out.println(
                user + (lacks.containsKey(user) ? ": OFF, " + cause(user) : ": on")));
    System.out.println(links.size() - missing.size() + " found, " + missing.size() + " missing");
    System.exit(missing.isEmpty() ? 0 : 1);
  }

  private String cause(String user) {
    int more = lacks.get(user).size() - MAX_NAMED;
    return "this version of Hytale lacks "
        + String.join("; ", lacks.get(user).stream().limit(MAX_NAMED).toList())
        + (more > 0 ? "; and " + more + " more" : "");
  }
}
