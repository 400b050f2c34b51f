CREATE TABLE `conversations` (
	`id` text PRIMARY KEY NOT NULL,
	`title` text NOT NULL,
	`service_id` text NOT NULL,
	`persona_id` text,
	`next_signals` text NOT NULL,
	`author` text NOT NULL,
	`created_at` text NOT NULL,
	`updated_at` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `conversations_by_recency` ON `conversations` (`updated_at`);--> statement-breakpoint
CREATE TABLE `turns` (
	`conversation_id` text NOT NULL,
	`number` integer NOT NULL,
	`text` text NOT NULL,
	`signals` text NOT NULL,
	`reply` text,
	`stopped` integer NOT NULL,
	`created_at` text NOT NULL,
	`trace` text NOT NULL,
	PRIMARY KEY(`conversation_id`, `number`),
	FOREIGN KEY (`conversation_id`) REFERENCES `conversations`(`id`) ON UPDATE no action ON DELETE cascade
);
