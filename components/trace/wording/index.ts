export * from "./application";
export * from "./candidates";
export * from "./continuity";
export * from "./numbers";
export * from "./reasons";
export * from "./selection";
