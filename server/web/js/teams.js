/** Teams are neighbours, from seat 0 on. A player without teammates is a team of one. */

/** @import {TableView} from "./generated/replies.js" */
import { listed } from "./dom.js";

/** The seats of each team. @param {number} seats @param {number} [size] */
export const teams = (seats, size = 1) =>
  Array.from({ length: seats / size }, (_, team) => Array.from({ length: size }, (_, at) => team * size + at));

/** That seat and its teammates. @param {TableView} view @param {number | null | undefined} seat */
export const teamOf = ({ players, status }, seat) =>
  teams(Object.keys(players).length, status.team_size).find((team) => team.includes(seat ?? -1)) ?? [];

/** Whether it is that seat's turn. @param {TableView} view @param {number | null | undefined} seat */
export const isActive = (view, seat) => teamOf(view, seat).includes(view.status.active);

/** Such as "Ann and Bob". @param {TableView} view @param {number} seat */
export const teamName = (view, seat) => listed(teamOf(view, seat).map((member) => view.players[member].name));
