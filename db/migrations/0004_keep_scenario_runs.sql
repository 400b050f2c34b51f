CREATE TABLE `failed_cases` (
	`fingerprint` text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `scenario_runs` (
	`number` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`suite` text NOT NULL,
	`revision` integer NOT NULL,
	`author` text NOT NULL,
	`started_at` text NOT NULL,
	`state` text NOT NULL,
	`error` text,
	`digest` text,
	`report` text
);
--> statement-breakpoint
ALTER TABLE `conversations` ADD `user_model` text DEFAULT '{}' NOT NULL;