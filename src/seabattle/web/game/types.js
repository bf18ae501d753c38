// What the parts of the game screen share. Like the protocol's types, these are global.

/** @typedef {ReturnType<typeof import("./state/state.js").createState>} State */

/**
 * What a part of the screen may call when the player acts.
 * @typedef {object} Inputs
 * @property {<A extends unknown[]>(change: (state: State, ...args: A) => void, ...args: A) => void} update
 * @property {() => Promise<void>} shuffle
 * @property {() => void} askHint
 * @property {() => void} goToRematch
 * @property {() => void} otherDevice
 */
