/** Holds the scripts to the browserslist in package.json. Biome does all other linting. */

import compat from "eslint-plugin-compat";

export default [{ ...compat.configs["flat/recommended"], settings: { lintAllEsApis: true } }];
