CREATE TABLE `outcomes` (
	`of` text NOT NULL,
	`id` text NOT NULL,
	`name` text NOT NULL,
	`at` text NOT NULL,
	PRIMARY KEY(`of`, `id`, `name`)
);
--> statement-breakpoint
CREATE TABLE `rollout_conversations` (
	`conversation` text NOT NULL,
	`share` integer NOT NULL,
	`side` text NOT NULL,
	`at` text NOT NULL,
	`counts` text NOT NULL,
	PRIMARY KEY(`conversation`, `share`, `side`)
);
--> statement-breakpoint
CREATE INDEX `rollout_conversations_by_time` ON `rollout_conversations` (`at`);--> statement-breakpoint
CREATE TABLE `rollout_totals` (
	`rollout` integer NOT NULL,
	`share` integer NOT NULL,
	`side` text NOT NULL,
	`measure` text NOT NULL,
	`sum` real NOT NULL,
	`squares` real NOT NULL,
	PRIMARY KEY(`rollout`, `share`, `side`, `measure`)
);
--> statement-breakpoint
CREATE TABLE `rollouts` (
	`number` integer PRIMARY KEY NOT NULL,
	`state` text NOT NULL,
	`note` text NOT NULL,
	`older` integer NOT NULL,
	`newer` integer NOT NULL,
	`share` integer NOT NULL,
	`audience` text,
	`guard` text NOT NULL,
	`accepted` text NOT NULL,
	`alarm` text,
	`services` text NOT NULL,
	`behaviors` text NOT NULL,
	`simulated` integer NOT NULL,
	`steps` text NOT NULL
);
--> statement-breakpoint
ALTER TABLE `decisions` ADD `rollout` text;