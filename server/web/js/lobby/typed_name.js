import { Stored } from "../stored.js";

/** A name that the player has typed, and the server does not have yet. @type {Stored<string>} */
export const typedName = new Stored("typed name");
