CREATE TABLE `carried_verdicts` (
	`sequence` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`change` integer NOT NULL,
	`kind` text NOT NULL,
	`id` text NOT NULL,
	`version` integer NOT NULL,
	`hash` text NOT NULL,
	`basis` text NOT NULL,
	`decision` text NOT NULL,
	`reason` text NOT NULL,
	`reviewer` text NOT NULL,
	`self_approved` integer NOT NULL,
	`at` text NOT NULL,
	`instruction` text
);
--> statement-breakpoint
CREATE TABLE `carried_rollbacks` (
	`kind` text NOT NULL,
	`id` text NOT NULL,
	`version` integer NOT NULL,
	`hash` text NOT NULL,
	`content` text NOT NULL,
	`cause` text NOT NULL,
	`reviewer` text NOT NULL,
	`reason` text NOT NULL,
	`at` text NOT NULL,
	PRIMARY KEY(`kind`, `id`, `hash`, `at`)
);
--> statement-breakpoint
CREATE TRIGGER carried_verdicts_refuse_update BEFORE UPDATE ON carried_verdicts
BEGIN SELECT RAISE(ABORT, 'carried verdicts are immutable'); END;
--> statement-breakpoint
CREATE TRIGGER carried_verdicts_refuse_delete BEFORE DELETE ON carried_verdicts
BEGIN SELECT RAISE(ABORT, 'carried verdicts are immutable'); END;
--> statement-breakpoint
CREATE TRIGGER carried_rollbacks_refuse_update BEFORE UPDATE ON carried_rollbacks
BEGIN SELECT RAISE(ABORT, 'carried rollbacks are immutable'); END;
--> statement-breakpoint
CREATE TRIGGER carried_rollbacks_refuse_delete BEFORE DELETE ON carried_rollbacks
BEGIN SELECT RAISE(ABORT, 'carried rollbacks are immutable'); END;
