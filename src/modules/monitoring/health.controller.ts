import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../platform/http/operation';
import { choice, model } from '../../platform/schema/schema';
import { Heartbeat } from '../../store/outages/heartbeat';

const OK = { status: 'ok' } as const;
const HEALTH = model<typeof OK>('Health', 'All is well.', { status: choice(['ok']) });

@ApiTags('Operations')
@Controller()
export class HealthController {
  constructor(private readonly heartbeat: Heartbeat) {}

  @Get('health')
  @Operation({ summary: 'Check that the process is up', access: 'probe', reply: HEALTH })
  getHealth(): typeof OK {
    return OK;
  }

  @Get('ready')
  @Operation({ summary: 'Check that moves can be committed', access: 'probe', reply: HEALTH })
  async getReadiness(): Promise<typeof OK> {
    await this.heartbeat.beat();
    return OK;
  }
}
