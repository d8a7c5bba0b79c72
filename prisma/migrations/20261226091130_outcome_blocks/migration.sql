-- CreateTable
CREATE TABLE "outcome_blocks" (
    "player_id" UUID NOT NULL,
    "audience_id" UUID NOT NULL,
    "ruleset" TEXT NOT NULL,
    "block" INTEGER NOT NULL,
    "letters" TEXT NOT NULL,

    CONSTRAINT "outcome_blocks_pkey" PRIMARY KEY ("player_id","audience_id","ruleset","block")
);

-- The games that are already finished. A seat's shelf is ruleset/reason/audience/outcome.
INSERT INTO "outcome_blocks"
SELECT player_id, audience_id, ruleset, block, string_agg(lpad(letter, width), '' ORDER BY place)
FROM (
  SELECT *, place - lag(place, 1, block * 500 - 1) OVER (
    PARTITION BY player_id, audience_id, ruleset, block ORDER BY place) AS width
  FROM (
    SELECT *, place / 500 AS block
    FROM (
      SELECT player_id, split_part(shelf, '/', 1) COLLATE "C" AS ruleset,
        CASE split_part(shelf, '/', 3) WHEN 'private' THEN opponent_id ELSE player_id END AS audience_id,
        left(split_part(shelf, '/', 4), 1) AS letter,
        (row_number() OVER (PARTITION BY player_id ORDER BY finished_at, game_id))::int - 1 AS place
      FROM "seats" WHERE split_part(shelf, '/', 4) <> ''
    ) placed
  ) blocked
) spaced
GROUP BY player_id, audience_id, ruleset, block;
