/**
 * Connects Lootstone's core to Hytale. The core makes every decision, and these classes translate.
 *
 * <ul>
 *   <li>In from the game: {@link LootstonePlugin}, {@link Systems} and {@link ChatCommand}. In from
 *       other plugins: {@link Lootstone}. Each passes through {@link Core#run}, where throws end.
 *   <li>The loop for one world: {@link LootWorld}. Start reading there.
 *   <li>Reading the game: {@link Players}, {@link Drops}, {@link Origins}, {@link Losses}, {@link
 *       Earnings}, {@link ItemList}, {@link Ground} and {@link Sight}. A sweep reads over several
 *       ticks, through a {@link Reading}.
 *   <li>Asking other plugins: {@link Guards}, {@link Claims} and {@link ClaimPlugin}.
 *   <li>Changing the game: {@link Pulls} and {@link Moves}, each an {@link Errand}, and {@link
 *       Pickup}.
 *   <li>Calling the core: {@link Core} and {@link CoreWorld}, over the generated {@link Abi}.
 *   <li>Living with the game's updates: the build lists what the code marked with {@link Serves}
 *       uses, and {@link LinkCheck} turns off each {@link Feature} whose needs the game does not
 *       meet.
 * </ul>
 */
package lootstone.hytale;
