package io.ibmad.routing;

/** Keeps the exported package from being empty. */
interface Placeholder {}
