import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../platform/http/operation';
import { Runtime } from '../../../platform/runtime/runtime';
import { randomFleet } from '../rules/random-fleet';
import type { FleetView } from '../rules/types';
import { fleetView } from '../rules/view';
import { FLEET } from './schema';

@ApiTags('Rulesets')
@Controller('v1/rulesets/battleship')
export class FleetsController {
  constructor(private readonly runtime: Runtime) {}

  @Get('random-fleet')
  @Operation({
    summary: 'Draw a random fleet, to show before placing it',
    access: 'anyone',
    reply: FLEET,
  })
  getRandomFleet(): FleetView {
    return fleetView(randomFleet(this.runtime.random));
  }
}
