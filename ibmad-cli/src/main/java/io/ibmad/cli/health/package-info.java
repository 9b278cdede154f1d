/** The commands that say what is wrong: health and ibqueryerrors. */
package io.ibmad.cli.health;
