CREATE TABLE `change_entries` (
	`change` integer NOT NULL,
	`kind` text NOT NULL,
	`id` text NOT NULL,
	`released_in` integer,
	PRIMARY KEY(`change`, `kind`, `id`),
	FOREIGN KEY (`change`) REFERENCES `changes`(`number`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `changes` (
	`number` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`title` text NOT NULL,
	`description` text NOT NULL,
	`author` text NOT NULL,
	`state` text NOT NULL,
	`revision` integer NOT NULL,
	`created_at` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `comments` (
	`sequence` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`change` integer NOT NULL,
	`item` text,
	`field` text NOT NULL,
	`text` text NOT NULL,
	`author` text NOT NULL,
	`at` text NOT NULL,
	FOREIGN KEY (`change`) REFERENCES `changes`(`number`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `comments_by_change` ON `comments` (`change`);--> statement-breakpoint
CREATE TABLE `verdicts` (
	`sequence` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`change` integer NOT NULL,
	`kind` text NOT NULL,
	`id` text NOT NULL,
	`version` integer NOT NULL,
	`basis` text NOT NULL,
	`decision` text NOT NULL,
	`reason` text NOT NULL,
	`reviewer` text NOT NULL,
	`self_approved` integer NOT NULL,
	`at` text NOT NULL,
	FOREIGN KEY (`change`) REFERENCES `changes`(`number`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `verdicts_by_change` ON `verdicts` (`change`);--> statement-breakpoint
CREATE TABLE `passed_cases` (
	`key` text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `releases` (
	`number` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`hash` text NOT NULL,
	`author` text NOT NULL,
	`created_at` text NOT NULL,
	`note` text NOT NULL,
	`models` text NOT NULL,
	`change` integer,
	`exceptions` text NOT NULL,
	`evidence` text,
	`approvals` text NOT NULL,
	`manifest` text NOT NULL
);

--> statement-breakpoint
CREATE TRIGGER releases_refuse_update BEFORE UPDATE ON releases
BEGIN SELECT RAISE(ABORT, 'releases are immutable'); END;
--> statement-breakpoint
CREATE TRIGGER releases_refuse_delete BEFORE DELETE ON releases
BEGIN SELECT RAISE(ABORT, 'releases are immutable'); END;
--> statement-breakpoint
CREATE TRIGGER verdicts_refuse_update BEFORE UPDATE ON verdicts
BEGIN SELECT RAISE(ABORT, 'verdicts are immutable'); END;
--> statement-breakpoint
CREATE TRIGGER verdicts_refuse_delete BEFORE DELETE ON verdicts
BEGIN SELECT RAISE(ABORT, 'verdicts are immutable'); END;
