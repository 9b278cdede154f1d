/**
 * The one path that every request takes. A caller runs a {@link io.ibmad.internal.engine.Job} of {@link
 * io.ibmad.internal.engine.Request}s on the {@link io.ibmad.internal.engine.Engine} and parks. The {@code Scheduler}
 * decides what to send and when to give up; the {@code Dispatcher} gives it a lock, a reader thread and the time.
 */
package io.ibmad.internal.engine;
