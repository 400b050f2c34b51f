CREATE TABLE `activations` (
	`decision` integer NOT NULL,
	`behavior_id` text NOT NULL,
	`version` integer NOT NULL,
	`traffic` text NOT NULL,
	`conversation_id` text,
	`turn` integer NOT NULL,
	`at` text NOT NULL,
	PRIMARY KEY(`decision`, `behavior_id`),
	FOREIGN KEY (`decision`) REFERENCES `decisions`(`sequence`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `activations_by_behavior` ON `activations` (`traffic`,`behavior_id`,`conversation_id`);--> statement-breakpoint
CREATE TABLE `batches` (
	`number` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`file` text NOT NULL,
	`service_id` text NOT NULL,
	`author` text NOT NULL,
	`created_at` text NOT NULL,
	`turns` integer NOT NULL,
	`sides` text NOT NULL,
	`state` text NOT NULL,
	`error` text
);
--> statement-breakpoint
CREATE TABLE `daily_counts` (
	`traffic` text NOT NULL,
	`service_id` text NOT NULL,
	`day` text NOT NULL,
	`behavior_id` text NOT NULL,
	`turns` integer NOT NULL,
	`matched` integer NOT NULL,
	`overrides` integer NOT NULL,
	`repeats` integer NOT NULL,
	`degraded` integer NOT NULL,
	`engine_ms` real NOT NULL,
	`helpful` integer NOT NULL,
	`unhelpful` integer NOT NULL,
	PRIMARY KEY(`traffic`, `service_id`, `day`, `behavior_id`)
);
--> statement-breakpoint
CREATE TABLE `daily_drops` (
	`day` text PRIMARY KEY NOT NULL,
	`dropped` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `daily_latencies` (
	`traffic` text NOT NULL,
	`service_id` text NOT NULL,
	`day` text NOT NULL,
	`up_to_ms` integer NOT NULL,
	`turns` integer NOT NULL,
	PRIMARY KEY(`traffic`, `service_id`, `day`, `up_to_ms`)
);
--> statement-breakpoint
CREATE TABLE `decision_texts` (
	`decision` integer PRIMARY KEY NOT NULL,
	`traffic` text NOT NULL,
	`service_id` text NOT NULL,
	`text` text NOT NULL,
	FOREIGN KEY (`decision`) REFERENCES `decisions`(`sequence`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `decision_texts_by_service` ON `decision_texts` (`traffic`,`service_id`);--> statement-breakpoint
CREATE TABLE `decisions` (
	`sequence` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`at` text NOT NULL,
	`traffic` text NOT NULL,
	`source` text NOT NULL,
	`service_id` text NOT NULL,
	`release` integer,
	`conversation_id` text,
	`turn` integer NOT NULL,
	`mode` text,
	`selector` text NOT NULL,
	`degraded` text,
	`engine_ms` real NOT NULL,
	`near_miss` integer NOT NULL,
	`label` text,
	`behaviors` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `decisions_id_unique` ON `decisions` (`id`);--> statement-breakpoint
CREATE INDEX `decisions_by_time` ON `decisions` (`traffic`,`at`);--> statement-breakpoint
CREATE INDEX `decisions_by_conversation` ON `decisions` (`conversation_id`,`traffic`,`at`);--> statement-breakpoint
CREATE INDEX `decisions_near_misses` ON `decisions` (`traffic`,`service_id`,`at`) WHERE near_miss = 1;--> statement-breakpoint
CREATE TABLE `feedback` (
	`decision_id` text PRIMARY KEY NOT NULL,
	`rating` text NOT NULL,
	`at` text NOT NULL
);
