import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/e2e', 'test/live', 'test/packaged', 'test/soak'],
          testTimeout: 60_000,
          expect: { poll: { timeout: 20_000 } },
        },
      },
      ...['e2e', 'live', 'packaged', 'soak'].map((name) => ({
        test: {
          name,
          include: [`test/${name}/*.test.ts`],
          // There is one desktop, with one focus.
          fileParallelism: false,
          testTimeout: 120_000,
          hookTimeout: 180_000,
          expect: { poll: { timeout: 20_000, interval: 100 } },
        },
      })),
    ],
  },
});
