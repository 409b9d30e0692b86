export const CHANNELS = { request: 'turnlight:request', event: 'turnlight:event' } as const;
