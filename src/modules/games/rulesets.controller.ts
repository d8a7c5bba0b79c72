import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../platform/http/operation';
import { type Page, pageOfAll, PageQuery } from '../../platform/http/paging';
import { page } from '../../platform/openapi/values';
import { Runtime } from '../../platform/runtime/runtime';
import { array, integer, model, text } from '../../platform/schema/schema';
import { FLEET } from '../../rulesets/battleship/api/schema';
import { randomFleet } from '../../rulesets/battleship/rules/random-fleet';
import type { FleetView } from '../../rulesets/battleship/rules/types';
import { fleetView } from '../../rulesets/battleship/rules/view';
import { RULESET_IDS, type RulesetId, rulesetOf } from '../../rulesets/rules';
import { RULESET_ID } from './games.schema';

interface RulesetReply {
  readonly id: RulesetId;
  readonly name: string;
  readonly russianName: string;
  readonly version: number;
  readonly moveTypes: readonly string[];
}

const RULESETS = RULESET_IDS.map((id): RulesetReply => {
  const { name, russianName, versions, moveTypes } = rulesetOf(id);
  return { id, name, russianName, version: versions.length, moveTypes };
});

const RULESET_PAGE = page(
  'RulesetPage',
  model<RulesetReply>('Ruleset', 'A game that can be played.', {
    id: RULESET_ID,
    name: text(''),
    russianName: text(''),
    version: integer(1).describe('Of the rules that new games are played by.'),
    moveTypes: array(text('')).describe('The `type` of each move that it takes.'),
  }),
).example({ items: RULESETS, next: null });

@ApiTags('Rulesets')
@Controller('v1/rulesets')
export class RulesetsController {
  constructor(private readonly runtime: Runtime) {}

  @Get()
  @Operation({
    summary: 'List the games that can be played',
    access: 'anyone',
    reply: RULESET_PAGE,
  })
  listRulesets(@Query() query: PageQuery): Page<RulesetReply> {
    return pageOfAll(RULESETS, query);
  }

  @Get('battleship/random-fleet')
  @Operation({
    summary: 'Draw a random fleet, to show before placing it',
    access: 'anyone',
    reply: FLEET,
  })
  getRandomFleet(): FleetView {
    return fleetView(randomFleet(this.runtime.random));
  }
}
