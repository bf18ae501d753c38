// Types that many modules use. A file with no import or export makes its types global.

/** @typedef {Node | string | null | undefined | false} Child An element's. */
/** @typedef {ReturnType<typeof import("./game/state/state.js").createState>} State A game's. */

/**
 * How two players share one device: by handing it over, or with both fleets hidden from both.
 * @typedef {"hand-over" | "one-screen"} Together
 */

/**
 * @template {unknown[]} [Args=[]]
 * @typedef {(state: State, ...args: Args) => void} Change
 */

/**
 * @template T
 * @typedef {(state: State) => T} Selector Works something out from the state, and changes nothing.
 */

/**
 * What a part of the game screen may call when the player acts.
 * @typedef {object} Inputs
 * @property {<Args extends unknown[]>(change: Change<Args>, ...args: Args) => void} update
 * @property {() => Promise<void>} shuffle
 * @property {() => void} askHint
 * @property {() => void} goToRematch
 * @property {() => void} otherDevice
 */
