/** JSON output, and the shapes that every command shares. {@code docs/ibmad.schema.json} describes the result. */
package io.ibmad.cli.json;
