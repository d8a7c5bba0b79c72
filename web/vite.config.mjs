import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { defineConfig } from 'vite';

/** Puts a gzipped copy beside each script and style sheet, for the server to send. */
const precompress = {
  name: 'precompress',
  writeBundle({ dir }, bundle) {
    for (const { fileName, code, source } of Object.values(bundle)) {
      if (!/^assets\/.*\.(js|css)$/.test(fileName)) continue;
      writeFileSync(join(dir, `${fileName}.gz`), gzipSync(code ?? source, { level: 9 }));
    }
  },
};

export default defineConfig({
  plugins: [precompress],
  root: import.meta.dirname,
  // Relative links, so that a proxy can serve the page under any path.
  base: './',
  build: {
    // Beside what src/web compiles to, which must not be served.
    outDir: '../dist/web/client',
    emptyOutDir: true,
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      // On a slow machine this advice would read as a warning in the first start.
      checks: { bundlerTimings: false },
      input: ['index.html', 'worker/service-worker.mts'].map((file) =>
        join(import.meta.dirname, file),
      ),
      output: {
        // A service worker serves its own folder, and is updated at one address.
        entryFileNames: ({ name }) =>
          name === 'service-worker' ? '[name].js' : 'assets/[name]-[hash].js',
      },
    },
  },
  server: { proxy: { '/v1': `http://127.0.0.1:${process.env.PORT ?? 3000}` } },
});
