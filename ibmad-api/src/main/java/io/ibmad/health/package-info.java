/** Says what is wrong with a fabric, and what to do about it. Start at {@link io.ibmad.health.Health}. */
package io.ibmad.health;
