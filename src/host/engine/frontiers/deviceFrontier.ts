import type { Design } from '../../../machine/design/design.ts';
import { asksFor } from '../../../machine/options/options.ts';
import type { Device } from '../../device/device.ts';
import { JOBS_PER_CORE } from '../../device/link/linkDevice.ts';
import { ModelDevice } from '../../device/model/modelDevice.ts';
import { REAL_CLOCK, type Clock } from '../clock.ts';
import type { Frontier } from '../search/frontier.ts';
import { CoreFrontier } from './coreFrontier.ts';
import { GeneratorFrontier } from './generatorFrontier.ts';
import { InProcessModel } from './inProcessModel.ts';
import { coreDepthFor, measureLink, USUAL_CORE_DEPTH } from './linkSpeed.ts';

/** The frontier that suits a device, whose link it measures. The device stays the caller's to close. */
export async function frontierOn(
  device: Device,
  design: Design,
  clock: Clock = REAL_CLOCK,
): Promise<Frontier> {
  const isModel = device instanceof ModelDevice;
  const near = isModel ? new InProcessModel(design, device) : device;
  const workers = Math.ceil(near.capacity / JOBS_PER_CORE);
  if (!device.hello.capabilities.includes('search')) return new GeneratorFrontier(near, design, workers);
  const usualDepth = isModel ? USUAL_CORE_DEPTH : coreDepthFor(await measureLink(device, clock));
  const readsHistory = asksFor(design.search, 'history');
  return new CoreFrontier(near, { workers, usualDepth, readsHistory });
}
