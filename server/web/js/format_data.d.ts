// The server writes this module from domain/cards/formats.toml. `FormatDefinition` there explains the fields.

export interface Definition {
  title: string;
  copies: number | null;
  legality: string | null;
  commanders: {
    types: string[];
    legendary: boolean;
    rarity: string;
    title: string;
    signature_spells: boolean;
  } | null;
  life: number;
  multiplayer_life: number | null;
  seats: { least: number; most: number; usual: number };
  team_size: number;
  starters: boolean;
  from_pool: boolean;
}

export const DEFINITIONS: Record<string, Definition>;
