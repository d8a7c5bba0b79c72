import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../platform/http/operation';
import { type Page, pageOfAll, PageQuery } from '../../platform/http/paging';
import { page } from '../../platform/openapi/values';
import { array, integer, model, text } from '../../platform/schema/schema';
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
  @Get()
  @Operation({
    summary: 'List the games that can be played',
    access: 'anyone',
    reply: RULESET_PAGE,
  })
  listRulesets(@Query() query: PageQuery): Page<RulesetReply> {
    return pageOfAll(RULESETS, query);
  }
}
